package lobbyclient

// State is how far a Task has got.
type State uint8

// The states of a Task.
const (
	Off State = iota
	Working
	Ready
	Failed
)

// Task is something that a listener does in the background.
type Task[T any] struct {
	State State
	Value T
	// Err is why the task Failed or is Off. When the task is Ready, Err is a warning.
	Err error
}

func outcome[T any](value T, err error) Task[T] {
	if err != nil {
		return Task[T]{State: Failed, Value: value, Err: err}
	}
	return Task[T]{State: Ready, Value: value}
}
