package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley-reasoner/parley/owl/names"
	"github.com/parley-reasoner/parley/reasoner"
	"github.com/parley-reasoner/parley/reasoner/compare"
	"github.com/parley-reasoner/parley/reasoner/proof"
	"github.com/parley-reasoner/parley/reasoner/report"
)

func newExplain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain FILE... (--fact 'S P O' | --inconsistency)",
		Short: "Show why a fact holds, or why an ontology is inconsistent",
		Long: `Show a short proof of a fact or of an inconsistency. It names each rule and axiom,
down to what the files state, with their lines. The exit code is 1 if the fact
does not hold, or the ontology is consistent.`,
		Example: `  parley explain fixtures/family.ttl --rules fixtures/family.swrl --fact 'boris a Adult'
  parley explain fixtures/ask-time.ttl --fact 'i2 hasFluent C(B,A,TimeReq)'
  parley explain people.ttl --inconsistency --format json`,
	}
	j, formats := newJob(cmd), addFormat(cmd, report.JSON)
	fact := cmd.Flags().String("fact", "", "the `fact` to prove: a subject, a property or 'a', and a value")
	inconsistency := cmd.Flags().Bool("inconsistency", false, "prove that the ontology is inconsistent")
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if *inconsistency == cmd.Flags().Changed("fact") {
			return usagef("give either --fact 'S P O' or --inconsistency")
		}
		format, err := formats.forOutput(j.outputPath)
		if err != nil {
			return err
		}
		unusedAxioms := 0
		err = j.run(cmd.Context(), files, func(ctx context.Context, r *reasoner.Reasoner) (_ writer, err error) {
			var found *proof.Proof
			if *inconsistency {
				found, err = r.ExplainInconsistency(ctx)
			} else {
				found, err = r.Explain(ctx, *fact)
			}
			if unproved, ok := errors.AsType[*proof.UnprovedError](err); ok && unproved.Incomplete {
				unusedAxioms = len(r.Incomplete())
			}
			return func(w io.Writer, color bool) error {
				return report.Proof(w, found, report.Options{Format: format, Color: color})
			}, err
		})
		if unproved, ok := errors.AsType[*proof.UnprovedError](err); ok {
			warnIncomplete(unusedAxioms)
			return &answer{exitNo, unproved.Error() + compareHint(*fact)}
		}
		if _, isUnknown := errors.AsType[*names.UnknownError](err); isUnknown && compareHint(*fact) != "" {
			return fmt.Errorf("%s is not a fact of the ontology%s", strings.TrimSpace(*fact), compareHint(*fact))
		}
		return err
	}
	return cmd
}

// compareHint points to compare if a fact reads "A ER B" or "A is ER to B", and is otherwise empty.
func compareHint(fact string) string {
	words := slices.DeleteFunc(strings.Fields(fact), func(word string) bool { return word == "is" || word == "to" })
	if len(words) != 3 {
		return ""
	}
	name := strings.TrimPrefix(words[1], "report:")
	relation, err := compare.ParseRelation(name)
	if err != nil || name != strings.ToUpper(name) {
		return ""
	}
	return fmt.Sprintf("; for a relation between protocols, use compare --protocols %s,%s --why %s", words[0], words[2], relation)
}
