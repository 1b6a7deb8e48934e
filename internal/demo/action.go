package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/demo/standin"
)

const (
	uploadBudget = 50 << 20 // well above the bot's own limit, so that its refusal can be tried
	longestSkip  = 7 * 24 * time.Hour
	postLength   = 2000
	formBytes    = 20 << 10 // the most that a form holds
	formBudget   = 100 * formBytes
)

// An action is what someone did on the page. It arrives as JSON in the part
// "action" of a multipart body, whose other parts are files named by option.
type action struct {
	Kind string `json:"kind"`
	// of the command, the button, the entry picked or the form; or the time to skip
	Name    string            `json:"name"`
	Text    string            `json:"text"`    // of a plain message
	Message string            `json:"message"` // the ID of the one acted on
	Values  map[string]string `json:"values"`
	Focus   string            `json:"focus"` // the option being completed
	files   []namedFile
}

type namedFile struct {
	option string
	standin.File
}

// An outcome is what the asker gets back. Messages arrive with the next view.
type outcome struct {
	Error   string           `json:"error,omitempty"`
	Form    *standin.Form    `json:"form,omitempty"`
	FormID  string           `json:"form_id,omitempty"`
	Choices []standin.Choice `json:"choices,omitempty"`
}

func (p *page) act(w http.ResponseWriter, r *http.Request, seat standin.Seat) {
	r.Body = http.MaxBytesReader(w, r.Body, uploadBudget)
	var result outcome
	a, err := readAction(r)
	if err == nil {
		result, err = p.perform(r.Context(), seat, a)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		result.Error = fmt.Sprintf("the demo takes files of up to %d MiB", uploadBudget>>20)
	} else if err != nil {
		result.Error = err.Error()
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(result) // Nobody is left to tell.
}

func readAction(r *http.Request) (a action, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return a, err
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a truncated body.
			return a, nil
		} else if err != nil {
			return a, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return a, err
		}
		if part.FileName() != "" {
			a.files = append(a.files, namedFile{part.FormName(), standin.File{Name: part.FileName(), Data: data}})
		} else if err := json.Unmarshal(data, &a); err != nil {
			return a, err
		}
	}
}

func (p *page) perform(ctx context.Context, seat standin.Seat, a action) (outcome, error) {
	var sent *standin.Interaction
	switch a.Kind {
	case "post":
		return outcome{}, a.post(seat)
	case "skip":
		return outcome{}, p.skip(a.Name)
	case "run":
		sent = seat.Run(a.Name, a.args()...)
	case "suggest":
		sent = seat.Suggest(a.Name, standin.Opt(a.Focus, a.Values[a.Focus]), a.args()...)
	case "apply":
		sent = seat.RunOn(a.Name, a.target(seat))
	case "press":
		sent = seat.Press(a.target(seat).WithButton(a.Name), a.Name)
	case "pick":
		sent = seat.Pick(a.target(seat), a.Name)
	case "submit":
		form, _ := p.forms.Get(a.Name)
		sent = seat.Submit(form, a.args()...)
	default:
		return outcome{}, fmt.Errorf("unknown action %q", a.Kind)
	}
	answer, err := sent.WaitAck(ctx)
	if answer.Form != nil {
		p.forms.Put(sent.ID, answer.Form, formBytes)
		return outcome{Form: answer.Form, FormID: sent.ID}, nil
	}
	return outcome{Choices: answer.Choices}, err
}

// skip moves the clock on by a duration such as "24h".
func (p *page) skip(duration string) error {
	d, err := time.ParseDuration(duration)
	if err != nil || d <= 0 || d > longestSkip {
		return errors.New("the clock moves only forward, and by at most a week at a time")
	}
	p.discord.Skip(d)
	return nil
}

func (a action) post(seat standin.Seat) error {
	text := strings.TrimSpace(a.Text)
	if utf8.RuneCountInString(text) > postLength {
		return fmt.Errorf("a message holds up to %d characters; attach a file instead", postLength)
	}
	var files []standin.File
	for _, file := range a.files {
		files = append(files, file.File)
	}
	if text != "" || files != nil {
		seat.Post(text, files...)
	}
	return nil
}

// args lists the values and files, but for the one being completed.
func (a action) args() (args []standin.Arg) {
	for _, name := range slices.Sorted(maps.Keys(a.Values)) {
		if name != a.Focus {
			args = append(args, standin.Opt(name, a.Values[name]))
		}
	}
	for _, file := range a.files {
		args = append(args, standin.Attach(file.option, file.Name, file.Data))
	}
	return args
}

// target is the message acted on, or none if the seat does not see it.
func (a action) target(seat standin.Seat) standin.Message {
	for _, m := range seat.Messages() {
		if m.ID == a.Message {
			return m
		}
	}
	return standin.Message{}
}
