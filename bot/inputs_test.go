package bot

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/internal/chat"
)

func TestAnAnswerIsGoneAfterAnHourHoweverBusyItsMemberIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kept, edit := memory{newInputs(), "1"}, new(discord.Interaction)
		edit.User.ID, edit.Data.CustomID = "1", chat.Call{Action: "answer", Mark: reopenedMark}.ID()
		kept.Keep("first", "piano")
		kept.refused.PutFor("1", "1", input{requestID: "2", form: chat.Form{Call: chat.Do("answer")}}, 1)
		for minutes := 10; minutes <= 70; minutes += 10 {
			time.Sleep(10 * time.Minute)
			kept.Keep("second", "organ")
			_, refused := kept.resume(edit, time.Now())
			text := kept.Recall("first")
			if want := minutes < 60; (text == "piano") != want || (refused.requestID == "2") != want {
				t.Errorf("after %d minutes the answer is %q, and the refused request %q", minutes, text, refused.requestID)
			}
		}
		if text := kept.Recall("second"); text != "organ" {
			t.Errorf("the latest answer is %q", text)
		}
	})
}

func TestAnOpenedFormKeepsNoCopyOfAnAnswer(t *testing.T) {
	kept, form := newInputs(), chat.Form{Fields: []chat.Field{{Label: "Your answer", Value: "piano"}}}
	kept.keepLabels("1", form)
	opened, _ := kept.opened.Peek("1")
	if field := opened.Fields[0]; field.Label != "Your answer" || field.Value != "" || form.Fields[0].Value != "piano" {
		t.Errorf("kept %+v of %+v", field, form.Fields[0])
	}
}
