package service

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"
)

// List returns a service's public rooms that match a search, and the round trip
// to the service. Entries that are not valid are left out.
func List(ctx context.Context, server Server, search string) (rooms []Entry, ping time.Duration, err error) {
	step, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	base := server.url(step)
	start := time.Now()
	var sent atomic.Int64
	step = httptrace.WithClientTrace(step, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(int64(time.Since(start))) }})
	request, err := http.NewRequestWithContext(step, http.MethodGet, base+RoomsPath+"?search="+url.QueryEscape(search), nil)
	if err != nil {
		return nil, 0, notAServer(string(server))
	}
	response, err := httpClient().Do(request)
	if err != nil {
		return nil, 0, server.failure(ctx, nil, err)
	}
	defer response.Body.Close()
	ping = time.Since(start) - time.Duration(sent.Load())
	if response.StatusCode != http.StatusOK {
		return nil, 0, server.failure(ctx, response, nil)
	}
	rooms, err = decodeList(response.Body)
	return rooms, ping, err
}

func decodeList(body io.Reader) ([]Entry, error) {
	var list struct{ Rooms []json.RawMessage }
	if json.NewDecoder(body).Decode(&list) != nil || list.Rooms == nil || len(list.Rooms) > MaxListed {
		return nil, ErrMalformed
	}
	var rooms []Entry
	for _, raw := range list.Rooms {
		var e Entry
		err := json.Unmarshal(raw, &e)
		if err == nil {
			e.Listing, err = e.Checked()
		}
		if err == nil {
			rooms = append(rooms, e)
		}
	}
	return rooms, nil
}
