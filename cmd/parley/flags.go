package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/parley-reasoner/parley/internal/typo"
	"github.com/parley-reasoner/parley/owl/syntax"
	"github.com/parley-reasoner/parley/reasoner/compare"
)

// choice is a flag whose value is one of a few words, in either case.
type choice[Word ~string] struct {
	value Word
	words []Word
	given bool
}

// addChoice adds a flag whose default is the first of its words.
func addChoice[Word ~string](cmd *cobra.Command, name, usage string, words ...Word) *choice[Word] {
	return addChoiceOr(cmd, name, usage, words[0], words)
}

// addOptionalChoice adds a flag whose default is "".
func addOptionalChoice[Word ~string](cmd *cobra.Command, name, usage string, words ...Word) *choice[Word] {
	return addChoiceOr(cmd, name, usage, "", words)
}

func addChoiceOr[Word ~string](cmd *cobra.Command, name, usage string, otherwise Word, words []Word) *choice[Word] {
	c := &choice[Word]{value: otherwise, words: words}
	cmd.Flags().Var(c, name, usage+": "+strings.Join(texts(words), ", "))
	complete(cmd, name, texts(words))
	return c
}

func (c *choice[Word]) String() string { return string(c.value) }
func (c *choice[Word]) Type() string   { return "word" }

func (c *choice[Word]) Set(text string) error {
	word := Word(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose one of %s", strings.Join(texts(c.words), ", "))
	}
	c.value, c.given = word, true
	return nil
}

// forOutput returns the word given, or else the one that the output file's extension stands for.
func (c *choice[Word]) forOutput(path string) (Word, error) {
	reports := map[string]Word{
		".json": "json", ".csv": "csv", ".tsv": "tsv", ".tex": "latex", ".html": "html", ".htm": "html",
		".svg": "svg", ".png": "png", ".pdf": "pdf", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".mermaid": "mermaid",
		// No command writes these, and another format under their name would not open.
		".eps": "eps", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp",
		".md": "markdown", ".markdown": "markdown", ".docx": "docx", ".odt": "odt", ".rtf": "rtf", ".xlsx": "xlsx", ".ods": "ods",
		".yaml": "yaml", ".yml": "yaml",
	}
	inner, _ := cutGzip(path)
	word := cmp.Or(reports[strings.ToLower(filepath.Ext(inner))], Word(syntax.OfPath(inner)))
	if word != "" && !c.given {
		if err := c.Set(string(word)); err != nil {
			return "", usagef("%s asks for %s, which this command does not write: %w", path, word, err)
		}
	}
	return c.value, nil
}

func texts[Word ~string](words []Word) []string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = string(word)
	}
	return all
}

// complete offers the shell some words, and no files, as a flag's values.
func complete(cmd *cobra.Command, flag string, words []string) {
	// The only errors are a flag that does not exist, or is registered twice.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// relationList is a flag that gathers relations, from repeats and from lists.
type relationList []compare.Relation

func (l *relationList) String() string { return strings.Join(texts(*l), ",") }
func (l *relationList) Type() string   { return "relation" }

func (l *relationList) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		relation, err := compare.ParseRelation(name)
		if err != nil {
			return err
		}
		*l = append(*l, relation)
	}
	return nil
}

// count is a flag whose value is a whole number above zero.
type count int

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (c *count) Type() string   { return "n" }

func (c *count) Set(text string) error {
	n, err := strconv.Atoi(strings.NewReplacer(",", "", "_", "").Replace(text))
	if err != nil || n < 1 || hasDecimalComma(text) {
		return errors.New("write a whole number, 1 or more")
	}
	*c = count(n)
	return nil
}

// size is a flag whose value is a number of bytes, with or without a unit.
type size int64

func (s *size) String() string { return strings.Replace(humanize.IBytes(uint64(*s)), ".0 ", " ", 1) }
func (s *size) Type() string   { return "size" }

func (s *size) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n < 1 || n > math.MaxInt64 || hasDecimalComma(text) {
		return errors.New("write a number of bytes, such as 5000, 64MB or 8GiB")
	}
	*s = size(n)
	return nil
}

// hasDecimalComma reports whether a comma does not mark thousands: without it, 1,5GB is ten times what was meant.
func hasDecimalComma(number string) bool {
	return slices.ContainsFunc(strings.Split(number, ",")[1:], func(group string) bool {
		return len(group)-len(strings.TrimLeft(group, "0123456789")) != len("000")
	})
}

// flagError names the flag that an unknown one is a slip away from.
func flagError(cmd *cobra.Command, err error) error {
	const slip = 2
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return usageError{err}
	}
	nearest, least := "", slip+1
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if distance := typo.Distance(unknown.GetSpecifiedName(), f.Name); distance < min(least, len(f.Name)/2) {
			nearest, least = f.Name, distance
		}
	})
	if nearest == "" {
		return usageError{err}
	}
	return usagef("%w; did you mean --%s?", err, nearest)
}

// checkDashes refuses a long flag with one dash, since -output would write to a file named "utput".
func checkDashes(cmd *cobra.Command, args []string) error {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		written, _, _ := strings.Cut(arg, "=")
		if name, isFlag := strings.CutPrefix(written, "-"); isFlag && cmd.Flags().Lookup(name) != nil {
			return usagef("write --%s with two dashes", name)
		}
	}
	return nil
}

// completeNoFiles keeps the shell from offering files as the values of flags that take a number or a name.
func completeNoFiles(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			kind, _ := pflag.UnquoteUsage(f)
			if _, hasWords := cmd.GetFlagCompletionFunc(f.Name); !hasWords && kind != "" && kind != "file" && f.Name != "store" {
				complete(cmd, f.Name, nil)
			}
		})
	}
}
