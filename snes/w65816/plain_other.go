//go:build !amd64 || purego

package w65816

func (c *CPU) runPlain(left cost) cost { return c.runPlainPortable(left) }

// pause is only for the assembly.
type pause struct{}
