module example.org/sales

go 1.26.5

require github.com/parley-reasoner/parley v0.0.0

replace github.com/parley-reasoner/parley => ../parley
