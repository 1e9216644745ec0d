package main

import (
	"fmt"
	"net"
	"os"
	"testing"

	"github.com/spf13/cobra"
)

func TestABrokenPipeIsNoSuccess(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	_ = reader.Close()
	_, err = writer.WriteString("result")
	if code := conclude(&cobra.Command{}, err); code != exitClosedPipe {
		t.Errorf("%v: exit code %d", err, code)
	}
	// This is how a database that has hung up looks.
	err = fmt.Errorf("commit: %w", &net.OpError{Op: "write", Net: "tcp", Err: os.NewSyscallError("write", errClosedPipe)})
	if code := conclude(&cobra.Command{}, err); code != exitBadInput {
		t.Errorf("%v: exit code %d", err, code)
	}
}
