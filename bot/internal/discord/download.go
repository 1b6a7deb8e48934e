package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/gridbot/gridbot/internal/chat"
)

const (
	// downloadTime bounds a download and its retries, since it may be holding a worker.
	downloadTime = time.Minute
	// stallTime is how long a download may go without a byte once it has begun.
	stallTime = 8 * time.Second
)

// A DownloadError says in plain words why a member's file did not arrive.
type DownloadError struct{ Name, Reason string }

func (e DownloadError) Error() string { return "a download failed: " + e.Reason }

// Download fetches an attachment, without the token and without following a redirect.
func (c *Client) Download(ctx context.Context, file *discordgo.MessageAttachment) ([]byte, error) {
	failed := func(reason string) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return DownloadError{file.Filename, reason}
	}
	address, err := url.Parse(file.URL)
	if err != nil || !c.hostsAttachments(address) {
		return nil, failed("it is not on Discord's own servers")
	}

	transfer, giveUp := context.WithTimeout(ctx, downloadTime)
	defer giveUp()
	req, err := http.NewRequestWithContext(transfer, http.MethodGet, file.URL, nil)
	if err != nil {
		return nil, redacted(err)
	}
	req.Header.Set("User-Agent", c.session.UserAgent)
	res, err := c.client(retryPolicy{stream: true}).Do(req)
	if err != nil {
		return nil, failed("Discord did not send it")
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK {
		return nil, failed(fmt.Sprintf("Discord answered with status %d", res.StatusCode))
	}

	stalled := time.AfterFunc(stallTime, giveUp)
	defer stalled.Stop()
	// Discord rewrites pictures, so only another file must have the size that was declared.
	isPicture, limit := strings.HasPrefix(file.ContentType, "image/"), file.Size
	if isPicture {
		limit = max(limit, chat.MaxUploadBytes)
	}
	body := io.LimitReader(res.Body, int64(limit)+1) // The spare byte shows up a file that is too long.
	data := make([]byte, 0, max(0, file.Size)+1)
	for err == nil {
		var n int
		data = slices.Grow(data, 1)
		n, err = body.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		stalled.Reset(stallTime)
	}
	switch {
	case transfer.Err() != nil:
		return nil, failed("it stalled")
	case !errors.Is(err, io.EOF):
		return nil, failed("it was cut short")
	case len(data) > limit, len(data) < limit && !isPicture:
		return nil, failed("its size is not what Discord declared")
	}
	return data, nil
}

func (c *Client) hostsAttachments(address *url.URL) bool {
	switch Origin(address) {
	case "https://cdn.discordapp.com", "https://media.discordapp.net", c.standIn:
		return address.User == nil
	}
	return false
}
