//go:build !amd64 || purego

package nes

func runPlain(c *processor, left int64) int64 { return runPlainPortable(c, left) }
