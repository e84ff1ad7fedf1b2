package uplink_test

import (
	"testing"
	"testing/synctest"
	"time"

	"twoup/netplay/uplink"
)

// A spectator's snapshot waits until the budget is not Busy, and streams never end.
func TestOnlyTransfersMakeTheLineBusy(t *testing.T) {
	for priority, want := range map[uplink.Priority]bool{uplink.Player: true, uplink.Spectator: true, uplink.Stream: false} {
		synctest.Test(t, func(t *testing.T) {
			budget := uplink.NewBudget()
			go func() {
				for t.Context().Err() == nil {
					budget.Spend(t.Context(), priority, 1000)
				}
			}()
			time.Sleep(time.Second)
			if synctest.Wait(); budget.Busy() != want {
				t.Errorf("with priority %d filling the line, Busy is %v", priority, !want)
			}
		})
	}
}
