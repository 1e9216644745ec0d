package relate

// What the benchmarks of loaded protocols share with those of test machines.
var (
	ForShapes  = forShapes
	ReportOpen = reportOpen
)
