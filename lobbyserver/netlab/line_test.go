//go:build netlab

package netlab

import (
	"cmp"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const ethernetHeaderSize = 14

// line is an imperfect connection between two machines. The test carries its
// frames itself, since not every kernel has netem.
type line struct {
	// delay is each way.
	delay time.Duration
	// mtu, unless zero, is the size above which packets vanish without an ICMP error.
	// tooBig counts those packets.
	mtu    int
	tooBig *atomic.Int32
}

// connect gives both machines an interface of the same name.
func (l line) connect(a, b machine, device string) {
	one, other := a.tap(device), b.tap(device)
	go l.carry(one, other)
	go l.carry(other, one)
}

// tap makes an interface whose frames are read and written through a file.
func (m machine) tap(device string) *os.File {
	m.t.Helper()
	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	check(m.t, err)
	request, err := unix.NewIfreq(device)
	check(m.t, err)
	request.SetUint16(unix.IFF_TAP | unix.IFF_NO_PI)
	check(m.t, unix.IoctlIfreq(fd, unix.TUNSETIFF, request))
	file := os.NewFile(uintptr(fd), device)
	m.t.Cleanup(func() { file.Close() })
	check(m.t, exec.Command("ip", "link", "set", device, "netns", m.name).Run())
	return file
}

func (l line) carry(from, to *os.File) {
	type frame struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan frame, 4096)
	defer close(inFlight)
	go func() {
		for f := range inFlight {
			time.Sleep(time.Until(f.due))
			_, _ = to.Write(f.data) // the interface may be down
		}
	}()
	for {
		data := make([]byte, 2048)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		if n-ethernetHeaderSize <= cmp.Or(l.mtu, n) {
			inFlight <- frame{data[:n], time.Now().Add(l.delay)}
		} else {
			l.tooBig.Add(1)
		}
	}
}
