package lobbyserver

import (
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"twoup/emu/diskfile"
	"twoup/emu/lazy"
	"twoup/emu/plaintext"
	"twoup/netplay/auth"
	"twoup/netplay/wait"
)

const (
	filePoll       = time.Second
	maxBanFileSize = 16 << 20
)

var fingerprintShape = lazy.Regexp(`^([0-9A-Z]{4}-){3}[0-9A-Z]{4}$`)

// operatorFiles are the files that can change while the service runs.
type operatorFiles struct {
	config      *Config
	version     string // of the files as last read
	problem     string // why that reading failed, or empty
	certificate atomic.Pointer[tls.Certificate]
	banned      atomic.Pointer[map[string]bool] // by fingerprint
}

func loadOperatorFiles(config *Config) (*operatorFiles, error) {
	f := &operatorFiles{config: config}
	f.banned.Store(&map[string]bool{})
	_, err := f.reload()
	return f, err
}

// reload reads the files if they have changed. One that cannot be read leaves
// its last contents in force. It is then tried on each call, because mending its
// owner or mode changes neither its time nor its size. The same failure again is
// no change, and is not returned.
func (f *operatorFiles) reload() (changed bool, err error) {
	var version strings.Builder
	for _, path := range []string{f.config.CertFile, f.config.KeyFile, f.config.BanFile} {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprint(&version, info.ModTime().UnixNano(), info.Size())
		}
		version.WriteByte(';')
	}
	untouched := version.String() == f.version
	if untouched && f.problem == "" {
		return false, nil
	}
	problem := ""
	if err = errors.Join(f.loadCertificate(), f.loadBans()); err != nil {
		problem = err.Error()
	}
	if untouched && problem == f.problem {
		return false, nil
	}
	f.version, f.problem = version.String(), problem
	return true, err
}

func (f *operatorFiles) loadCertificate() error {
	if f.config.CertFile == "" {
		return nil
	}
	certificate, err := tls.LoadX509KeyPair(f.config.CertFile, f.config.KeyFile)
	if err != nil {
		return fmt.Errorf("cannot load the TLS certificate: %w", err)
	}
	f.certificate.Store(&certificate)
	return nil
}

func (f *operatorFiles) loadBans() error {
	if f.config.BanFile == "" {
		return nil
	}
	data, err := diskfile.Read(f.config.BanFile, maxBanFileSize)
	if err != nil {
		return err
	}
	banned := map[string]bool{}
	for i, line := range strings.Split(plaintext.Decode(data), "\n") {
		line, _, _ = strings.Cut(line, "#")
		var key auth.Key
		switch line = strings.TrimSpace(line); {
		case line == "":
		case fingerprintShape().MatchString(strings.ToUpper(line)):
			banned[strings.Map(auth.SpokenDigit, line)] = true
		case key.UnmarshalText([]byte(line)) == nil:
			banned[key.String()] = true
		default:
			return fmt.Errorf("%s, line %d: %.60q is not a key or a key's fingerprint", f.config.BanFile, i+1, line)
		}
	}
	f.banned.Store(&banned)
	return nil
}

func (f *operatorFiles) isBanned(key auth.Key) bool { return (*f.banned.Load())[key.String()] }

// tlsConfig is nil without a certificate.
func (f *operatorFiles) tlsConfig() *tls.Config {
	if f.config.CertFile == "" {
		return nil
	}
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return f.certificate.Load(), nil }}
}

// followFiles applies the operator's edits until the service stops.
func (s *Server) followFiles() {
	for wait.For(s.ctx, filePoll) {
		changed, err := s.files.reload()
		if err != nil {
			s.log.Error("a changed file is ignored", "error", err)
		} else if changed {
			s.log.Info("files reloaded")
		}
		if changed {
			s.dropBanned()
		}
	}
}

func (s *Server) dropBanned() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.clients {
		if s.files.isBanned(c.login.Key) {
			c.cancel(banned)
		}
	}
}
