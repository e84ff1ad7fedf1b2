package play

import "runtime/debug"

// Release is the number of this release, or of the one that this commit leads to.
const Release = "2.0.0"

// Commit is what the program was built from, marked if the files had changed
// since. It is empty for a build outside a git checkout.
func Commit() string {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	var commit, mark string
	for _, setting := range build.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value[:min(len(setting.Value), 12)]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			mark = "+changes"
		}
	}
	return commit + mark
}

// Version names this build for people.
func Version() string {
	if commit := Commit(); commit != "" {
		return Release + " (" + commit + ")"
	}
	return Release
}
