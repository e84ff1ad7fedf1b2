// Package workdir keeps the folder in which the program was started. On macOS,
// Ebitengine moves into the bundle's Resources folder before main runs, which
// would make every relative path on the command line wrong.
//
// $PWD will not do, since programs that start others often leave it stale. So
// the folder is read before Ebitengine is initialised. Go initialises the first
// package, by import path, whose imports are done. Ebitengine needs package
// unicode, which sorts after this one, and so this one must not need it: import
// nothing here but syscall.
package workdir

import "syscall"

var atStart, errAtStart = syscall.Getwd()

// Restore returns to the folder in which the program was started, if that can be done.
func Restore() {
	if now, err := syscall.Getwd(); errAtStart == nil && (err != nil || now != atStart) {
		_ = syscall.Chdir(atStart) // whatever then uses a relative path reports its own error
	}
}
