package repository_test

import (
	"bytes"
	"testing"

	"github.com/parley-reasoner/parley/internal/bench/workload"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/catalog"
)

func BenchmarkCatalog(b *testing.B) {
	const n = 1000
	shaped := func(shape workload.RepositoryShape) func() string {
		return func() string { return string(bytes.Join(workload.NewRepository(shape, 1).Files, nil)) }
	}
	for _, c := range []struct {
		name string
		text func() string
	}{
		{"families", shaped(workload.RepositoryShape{Protocols: n, Originals: n / 10, Topics: n, Servers: 1})},
		{"few topics", shaped(workload.RepositoryShape{Protocols: n, Originals: n, Topics: 6, Servers: 1, SharedNames: true})},
		{"few topics and roles", shaped(workload.RepositoryShape{Protocols: n, Originals: n / 2, Topics: 6, Servers: 2})},
	} {
		b.Run(c.name, func(b *testing.B) {
			text := c.text()
			for b.Loop() {
				if _, err := read(b, text, reasoner.Options{}).Catalog(b.Context(), catalog.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
