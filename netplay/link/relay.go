package link

// MaxDescription is the size of the largest offer or answer that a service
// carries between a guest and a host.
const MaxDescription = 376

// Relay is a STUN and TURN server, and a login to it. The zero Relay is none.
type Relay struct {
	// Address is "host:port" for UDP and TCP, and TLSAddress for TLS.
	Address    string `json:"address,omitempty"`
	TLSAddress string `json:"tls_address,omitempty"`
	Username   string `json:"username,omitempty"`
	Password   string `json:"password,omitempty"`
}
