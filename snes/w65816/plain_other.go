//go:build !amd64 || purego

package w65816

func (c *CPU) runPlain(left cost) cost { return c.runPlainPortable(left) }

type assemblyRun struct{}
