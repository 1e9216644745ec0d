// Package version says which Parley a binary is.
package version

import (
	"runtime/debug"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// Latest is the release that heads CHANGELOG.md.
const Latest = "0.1.0"

// Running returns the version of this binary.
func Running() string {
	info, _ := debug.ReadBuildInfo()
	return Of(info)
}

// Of returns the version of a build, of which info may be nil. It is a bare number only for
// a tagged commit with no changes. Any other has "+dev", and what is known of its source.
func Of(info *debug.BuildInfo) string {
	const development = Latest + "+dev"
	if info == nil || !semver.IsValid(info.Main.Version) {
		return development
	}
	stamp, isDirty := strings.CutSuffix(info.Main.Version, "+dirty")
	version := strings.TrimPrefix(stamp, "v")
	if commit, err := module.PseudoVersionRev(stamp); err == nil {
		version = development + "." + commit
	} else if isDirty {
		version += "+dev"
	}
	if isDirty {
		version += ".dirty"
	}
	return version
}
