package solve

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
)

// fromMessage takes the rows in a message's files or, failing that, those in its text, and names what it leaves out.
func (c classifier) fromMessage(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	var (
		all     automaton.Rows
		fileErr error
	)
	for _, file := range req.Target.Files {
		rows, err := automaton.ReadRows(bytes.NewReader(file.Data), automaton.MaxChatRows)
		if err != nil {
			err = mistake.In("in "+file.Name, err)
			fileErr, all.Notes = cmp.Or(fileErr, err), append(all.Notes, "skipped the file: "+err.Error())
			continue
		}
		if len(req.Target.Files) > 1 {
			all.Notes = append(all.Notes, fmt.Sprintf("%s starts at row %d", file.Name, len(all.Rows)+1))
		}
		if err := all.Add(rows); err != nil {
			return chat.Reply{}, err
		}
	}
	fromFile := all.Rows != nil
	rows, err := automaton.RowsFromMessage(req.Target.Text)
	hasNone := errors.Is(err, automaton.ErrNoRows)
	switch {
	case fromFile && !hasNone:
		all.Notes = append(all.Notes, "left out the rows in the message's text, as it has a file")
	case fromFile:
	case hasNone && fileErr != nil:
		return chat.Reply{}, fileErr
	case hasNone && req.Target.Unread != nil:
		return chat.Reply{}, mistake.New("%w; %s", err, unreadFiles(req.Target))
	case err != nil:
		return chat.Reply{}, err
	default:
		all.Rows, all.Rule, all.Notes = rows.Rows, rows.Rule, append(all.Notes, rows.Notes...)
	}
	if req.Target.Unread != nil {
		all.Notes = append(all.Notes, unreadFiles(req.Target))
	}
	return c.answer(ctx, req, all, fromFile)
}

func unreadFiles(message chat.Message) string {
	return fmt.Sprintf("left out %s, as rows cannot be read from a picture, or from more than %s of files",
		english.Shorten(english.List(message.Unread, "and"), 200), english.Bytes(chat.MaxUploadBytes))
}
