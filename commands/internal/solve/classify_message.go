package solve

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/automaton"
)

// fromMessage answers at once for a message's files or, failing those, for its code blocks or its bare rows.
// Rows among prose are only offered.
func (c classifier) fromMessage(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	message := automaton.SortMessage(req.Target.Text)
	files, err := readFiles(req.Target, message.Rule, req.Values)
	switch {
	case mistake.Readings(err) != nil:
		return chat.Reply{}, err
	case files.Rows == nil && message.Offer != "":
		return c.offer(req, message.Offer, files.Notes), nil
	case files.Rows == nil && message.Parts == nil && err == nil && req.Target.Unread != nil:
		return chat.Reply{}, mistake.New("%w; %s", errNoRows, unreadFiles(req.Target))
	case files.Rows == nil && message.Parts == nil:
		return chat.Reply{}, cmp.Or(err, errNoRows)
	}
	return c.answer(ctx, req, files.Rows != nil, func(chosen automaton.Choices) (automaton.Rows, error) {
		all := files
		if chosen["filled"] != "" {
			all, _ = readFiles(req.Target, message.Rule, chosen) // The notes name any mistake.
		}
		if all.Rows != nil && (message.Parts != nil || message.Offer != "") {
			all.Notes = append(all.Notes, "left out the rows in the message's text, as it has a file")
			return all, nil
		}
		for _, part := range message.Parts {
			rows, err := automaton.RowsFromOption(part, chosen)
			if err != nil {
				return all, err
			}
			if err := all.Add(rows, message.Rule); err != nil {
				return all, err
			}
		}
		return all, nil
	})
}

var errNoRows = mistake.New("that message has no rows such as #.### in it")

// readFiles returns the rows of the files that can be read, with notes on the others, and the first mistake.
// A mistake that concerns them all leaves no rows.
func readFiles(message chat.Message, rule automaton.RuleLine, chosen automaton.Choices,
) (all automaton.Rows, first error) {
	for _, file := range message.Files {
		rows, err := automaton.ReadRows(bytes.NewReader(file.Data), automaton.MaxChatRows, chosen)
		if err = mistake.In("in "+file.Name, err); mistake.Readings(err) != nil {
			return automaton.Rows{}, err
		} else if err != nil {
			first, all.Notes = cmp.Or(first, err), append(all.Notes, "skipped the file: "+err.Error())
			continue
		}
		if len(message.Files) > 1 {
			all.Notes = append(all.Notes, fmt.Sprintf("%s starts at row %d", file.Name, len(all.Rows)+1))
		}
		if err := all.Add(rows, rule); err != nil {
			return automaton.Rows{Notes: []string{"skipped the files: " + err.Error()}}, err
		}
	}
	if message.Unread != nil {
		all.Notes = append(all.Notes, unreadFiles(message))
	}
	return all, first
}

func unreadFiles(message chat.Message) string {
	return fmt.Sprintf("left out %s, as rows cannot be read from a picture, or from more than %s of files",
		english.Shorten(english.List(message.Unread, "and"), 200), english.Bytes(chat.MaxUploadBytes))
}

// offer shows the asker alone what looks like rows, before anything is posted.
func (c classifier) offer(req *chat.Request, rows string, notes []string) chat.Reply {
	fitsForm := utf8.RuneCountInString(rows) <= 4000
	c.offers.PutFor(req.User.ID, req.ID, rows, len(rows))
	return chat.Reply{
		Text: "This is what looks like rows in that message:\n" + chat.Block(rows) + ui.Footnotes(notes...),
		Buttons: [][]chat.Button{{
			{Label: "Classify these", Call: chat.Do("classify-offered", req.ID), Primary: true},
			{Label: "Edit", Call: chat.Do("classify-edit-offer", req.ID), Disabled: !fitsForm},
		}},
		Private: true,
	}
}

var errOfferExpired = mistake.New(`these buttons have expired: choose "Classify rows" on the message again`)

// fromOffer classifies what was offered, or what the member made of it in the form.
func (c classifier) fromOffer(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	rows, ok := c.offers.Get(req.Arg(0))
	if req.Has("rows") {
		rows = req.Text("rows")
	} else if !ok {
		return chat.Reply{}, errOfferExpired
	}
	return c.answer(ctx, req, false, func(chosen automaton.Choices) (automaton.Rows, error) {
		return automaton.RowsFromOption(rows, chosen)
	})
}

func editOffer(_ context.Context, _ *chat.Request, rows string) (chat.Reply, error) {
	return chat.Reply{Form: rowsForm("classify-offered", rows)}, nil
}
