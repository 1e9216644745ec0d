package main

import (
	"context"
	"io"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/sparql/algebra"
)

// updating is the flags of the update command.
type updating struct {
	*request
	to        *choice[syntax.Syntax]
	allowLoad bool
	quiet     bool
	// deletes says that the request has an operation that only deletes, and isStored that the store has taken the change.
	deletes, isStored bool
}

func newUpdate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "update FILE... (--update TEXT | --update-file FILE)",
		Short: "Change an ontology with SPARQL Update",
		Long: `Run a SPARQL Update request, all or nothing, and write the asserted data after it.
WHERE sees inferred facts and fluents. No file changes, unless --output names it.
With --store, the change is made there and counted, and only --to or --output
writes the data. The exit code is 1 if the result would be inconsistent.`,
		Example: `  parley update people.ttl --update 'INSERT DATA { :ann :age 21 }' -o people.ttl
  parley update graphs.trig --update-file tidy.ru --to nquads
  parley update --store kb.db --update 'DELETE WHERE { :ann ?p ?o }'`,
	}
	u := &updating{request: newRequest(cmd, "update")}
	u.store.use = changesStore
	cmd.Flags().Lookup("store").Usage = "make the change in a store; any files are read beside it, and not stored"
	u.to = addOptionalChoice(cmd, "to", "the syntax to write (default turtle, or trig if there are named graphs)", syntax.All()...)
	cmd.Flags().BoolVarP(&u.quiet, "quiet", "q", false, "do not count the changes to the store on standard error")
	underHeading(cmd, inputHeading, func() {
		cmd.Flags().BoolVar(&u.allowLoad, "allow-load", false, "let LOAD download documents, by HTTP and HTTPS")
	})
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if u.quiet && !u.store.isGiven() {
			return usagef("--quiet is about the changes to a store, so it needs --store")
		}
		if _, err := u.to.forOutput(u.outputPath); err != nil {
			return err
		}
		if err := u.settle(files); err != nil {
			return err
		}
		if u.options.GraphsApart = true; u.store.isGiven() && u.outputPath == "" && !u.to.given {
			return u.changeStore(cmd.Context(), files)
		}
		// The result holds the files that were given, but not those that they import.
		u.keepsInput = slices.ContainsFunc(files, func(file string) bool { return sameFile(u.outputPath, file) })
		err := u.run(cmd.Context(), files, u.perform)
		if err != nil && u.isStored {
			complain("note: the store has the change, though its data could not be written; do not repeat the update")
		}
		return err
	}
	return cmd
}

// changeStore writes no data, and so may not have to read it either.
func (u *updating) changeStore(ctx context.Context, files []string) (err error) {
	options := reasoner.StoreUpdateOptions{Beside: files, Parsing: u.parsing, Running: u.updateOptions(), Vet: u.vet}
	if options.Options, err = u.settledOptions(); err != nil {
		return err
	}
	busy := startProgress(ctx)
	defer busy.stop()
	options.OnPhase = busy.enter
	if options.Store, err = u.store.open(ctx); err != nil {
		return err
	}
	defer u.store.close()
	updated, err := reasoner.UpdateStore(ctx, u.text, options)
	if busy.stop(); ctx.Err() == nil {
		remark(updated.Remarks)
	}
	if err == nil {
		u.acknowledge(updated.Changes)
		warnIncomplete(len(updated.Incomplete))
	}
	if u.stats {
		printStats(updated.Stats)
	}
	return withHints(err, files)
}

func (u *updating) updateOptions() reasoner.UpdateOptions {
	return reasoner.UpdateOptions{Options: u.running, AllowLoad: u.allowLoad, RequireConsistency: true}
}

func (u *updating) vet(request *algebra.Update) error {
	u.deletes = slices.ContainsFunc(request.Operations, onlyDeletes)
	for _, op := range request.Operations {
		if modify, ok := op.(*algebra.Modify); ok {
			if err := u.checkServices(modify.Where); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *updating) acknowledge(changes reasoner.Changes) {
	u.store.close() // Whatever reads the data, however slowly, need not keep others out.
	if changes == (reasoner.Changes{}) && u.deletes {
		complain("note: nothing was deleted; DELETE takes away what is asserted, and not what is only inferred")
	}
	if u.isStored = u.store.isGiven(); u.isStored && !u.quiet {
		complain("asserted %s and retracted %s", counted(changes.Asserted, "triple"), humanize.Comma(int64(changes.Retracted)))
	}
}

func (u *updating) perform(ctx context.Context, r *reasoner.Reasoner) (writer, error) {
	request, err := r.PrepareUpdate(u.text, u.parsing)
	if err == nil {
		err = u.vet(request)
	}
	if err != nil {
		return nil, err
	}
	changes, err := r.Update(ctx, request, u.updateOptions())
	if err != nil {
		return nil, err
	}
	u.acknowledge(changes)
	data, err := r.Asserted(ctx)
	if err != nil {
		return nil, err
	}
	data.AddPrefixes(request.Prefixes)
	to := u.to.value
	if to == "" {
		if to = syntax.Turtle; len(data.Names) > 0 {
			to = syntax.TriG
		}
	}
	return func(w io.Writer, _ bool) error { return to.WriteDataset(w, data) }, nil
}

func onlyDeletes(op algebra.Operation) bool {
	modify, isModify := op.(*algebra.Modify)
	_, isDelete := op.(*algebra.DeleteData)
	return isDelete || isModify && len(modify.Insert) == 0
}
