//go:build !purego

package nes

// runPlain is runPlainPortable in assembly, where every opcode has code of its
// own that ends by jumping straight to the next opcode's.
//
//go:noescape
func runPlain(c *processor, left int64) int64
