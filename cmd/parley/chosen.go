package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// chosenProtocols holds --protocol and --protocols, which say the same in two ways.
type chosenProtocols struct{ single, listed []string }

func addProtocols(cmd *cobra.Command, usage string) *chosenProtocols {
	c := &chosenProtocols{}
	cmd.Flags().StringSliceVar(&c.listed, "protocols", nil, usage)
	cmd.Flags().StringArrayVar(&c.single, "protocol", nil, "the same, one `name` at a time (repeatable)")
	return c
}

func (c *chosenProtocols) names() []string {
	all := slices.Clone(c.single)
	for _, name := range c.listed {
		all = append(all, strings.TrimSpace(name))
	}
	return all
}

// withProtocolHint points to the flag if a missing file after the first looks like the name of a protocol.
func withProtocolHint(cmd *cobra.Command, err error) error {
	files := cmd.Flags().Args()
	if !errors.Is(err, fs.ErrNotExist) || cmd.Flags().Lookup("protocols") == nil || len(files) == 0 {
		return err
	}
	if slices.ContainsFunc(files[1:], func(name string) bool {
		return strings.Contains(" "+err.Error(), " "+name+": ") && !strings.ContainsAny(name, `./\`) && !strings.HasPrefix(strings.ToLower(name), "fipa-")
	}) {
		return fmt.Errorf("%w; the names of protocols go after --protocols, as in --protocols A,B", err)
	}
	return err
}
