package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"twoup/netplay/sockets"
)

// child is another copy of this program, which cannot reach beyond this computer.
type child struct {
	name    string
	process *exec.Cmd
	results *json.Decoder
	stderr  bytes.Buffer
}

// startChild runs a command, until it ends or ctx does.
func startChild(ctx context.Context, name string, args ...string) (*child, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{name: name, process: exec.CommandContext(ctx, program, args...)}
	c.process.Env = append(os.Environ(), sockets.LoopbackOnlyEnv+"=1", "TWOUP_PASSWORD=") // the demo's room is open
	c.process.Stderr = &c.stderr
	stdout, err := c.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.results = json.NewDecoder(stdout)
	return c, c.process.Start()
}

// wait gives the child's remaining results. If it fails, the error is its last word.
func (c *child) wait() (results []matchResult, err error) {
	for err == nil {
		var result matchResult
		if err = c.results.Decode(&result); err == nil && result.Match > 0 {
			results = append(results, result)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if exit := c.process.Wait(); exit != nil {
		said := strings.TrimSpace(c.stderr.String())
		err = fmt.Errorf("%s failed (%w): %s", c.name, exit, said[strings.LastIndexByte(said, '\n')+1:])
	}
	return results, err
}
