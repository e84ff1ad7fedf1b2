package lobbyclient

import (
	"errors"
	"fmt"

	"twoup/lobbyclient/group"
)

// GroupStatus is how a room can be found by its group's code.
type GroupStatus struct {
	// Code is the zero Code if the room is no group's.
	Code group.Code
	Name string
	// DHT is Off, with the reason, if it may not be used. Service is Off without
	// a service. Either tries again by itself when it has Failed.
	DHT, Service Task[struct{}]
	// Superseded says that another member has a room open too, and that this one's
	// host should close it and join by the code. Its guests then follow.
	Superseded bool
}

// IsSettled reports whether every means of being found has been tried.
func (s *GroupStatus) IsSettled() bool {
	return s.Code != group.Code{} && s.DHT.State != Working && s.Service.State != Working
}

// Warning says why friends on other networks cannot find the room, or is nil.
func (s *GroupStatus) Warning() error {
	if !s.IsSettled() || s.DHT.State == Ready || s.Service.State == Ready {
		return nil
	}
	return localOnly(errors.Join(s.DHT.Err, s.Service.Err))
}

// localOnly words the reason why a code cannot work across the internet.
func localOnly(cause error) error {
	return fmt.Errorf("%w. The code therefore works only on your own network, but an invite and its reply work from anywhere", cause)
}
