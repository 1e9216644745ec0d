package main

import (
	"math/big"
	"path/filepath"

	"github.com/parley-reasoner/parley/internal/bench/workload"
)

// protocolRows are the benchmarks of the compare command.
func protocolRows() []row {
	distinct := func(name string, n int) *task {
		return generated(name, func(o workload.Options) workload.Comparison { return workload.Distinct(n, o) })
	}
	product := func(name string, stages int) *task {
		return generated(name, func(o workload.Options) workload.Comparison { return workload.Product(stages, 10, o) })
	}
	thousand := distinct("1,000 distinct branches", 1000)
	return []row{
		{subject: &task{"hospital", hospital}, baseline: &task{"Pellet", pellet}, goal: 1.0 / 50},
		{subject: thousand},
		{subject: distinct("10,000 distinct branches", 10_000), baseline: thousand, goal: 12, memoryGoal: 12},
		{subject: product("4 ten-way choices", 4), baseline: product("3 ten-way choices", 3), goal: 12, memoryGoal: 12},
		{
			subject:  generated("40 two-way choices", func(o workload.Options) workload.Comparison { return workload.Choices(40, o) }),
			baseline: thousand, goal: 1,
		},
		{subject: generated("menu of 8 services", func(o workload.Options) workload.Comparison { return workload.Menu(8, o) })},
	}
}

func hospital(l *lab) (*command, error) {
	return l.compare(filepath.Join(l.root, "fixtures", "hospital.ttl"), workload.Answer{
		Branches: [2]*big.Int{big.NewInt(2), big.NewInt(3)}, Strongest: "ECR", Outcomes: [2]int{2, 3},
	}), nil
}

func generated(name string, generate func(workload.Options) workload.Comparison) *task {
	return &task{name, func(l *lab) (*command, error) {
		made := generate(workload.Options{Seed: l.seed})
		path, err := l.write("*.ttl", made.Turtle)
		if err != nil {
			return nil, err
		}
		return l.compare(path, made.Want), nil
	}}
}

func (l *lab) compare(path string, want workload.Answer) *command {
	return &command{[]string{l.parley(), "compare", path, "--format", "json"}, want.Check}
}
