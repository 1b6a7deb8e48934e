package commands_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// meExported joins the parts of a member's export.
func meExported(a *arena, seat standin.Seat) (member store.Member, parts int) {
	a.t.Helper()
	var data []byte
	files := a.Wait(seat.Run("me export")).Attachments
	for _, file := range files {
		data = append(data, file.Data...)
	}
	if err := json.Unmarshal(data, &member); err != nil || bytes.Contains(data, []byte("ecret")) {
		a.t.Fatalf("%v in the export %s", err, data)
	}
	return member, len(files)
}

func TestMeStatsExportAndForget(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	other := a.Join("Member 2")
	dailyRig{Rig: a.Rig, t: t}.solve(a.Member, "2027-01-01")
	a.Wait(a.Member.Run("mastermind play"))
	a.host("sprint", "solitaire", standin.Opt("title", "**Cup** @everyone"))
	a.solve(a.Member, 1)
	a.miss(other, 1)
	a.pass(2 * time.Hour)
	a.post("is over")

	a.Says(a.Wait(a.Member.Run("me stats")), "streak is 1 day", `\*\*Cup\*\*`, "1 solved, place 1 of 2")
	a.Says(a.Wait(a.Member.User.DM().Run("me stats")), "Cup")
	a.hides(a.Wait(a.Discord.AddGuild("Another club").AddChannel("general").As(a.Member.User).Run("me stats")), "Cup")

	confirm := a.Wait(a.Member.Run("me forget"))
	a.Says(a.Wait(a.Member.Press(confirm.Message, "Keep my data")), "Nothing was deleted")
	kept, _ := meExported(a, a.Member)
	if len(kept.Dailies) != 1 || len(kept.Games) != 2 || len(kept.Contests) != 1 ||
		strings.TrimSpace(kept.Contests[0].Entries[0].Text) != strings.TrimSpace(a.right(a.Member, 1)) {
		t.Errorf("exported %+v", kept)
	}

	confirm = a.Wait(a.Member.Run("me forget"))
	if done := a.Wait(a.Member.Press(confirm.Message, "Forget me")); !done.Private() || len(done.Buttons()) > 0 {
		t.Errorf("got %+v", done.Message)
	}
	if left, _ := meExported(a, a.Member); len(left.Dailies)+len(left.Games)+len(left.Contests) > 0 {
		t.Errorf("still stored: %+v", left)
	}
	a.Says(a.Wait(other.Run("me stats")), "0 solved, place 2 of 2")
}

func TestMeExportIsSplitToFitDiscord(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{UploadLimit: 100_000})
	a.host("wundernut", "solitaire")
	source := bytes.Repeat([]byte("// A long program.\n"), 5000)
	a.solve(a.Member, 1, standin.Attach("source", "main.go", source))
	if member, parts := meExported(a, a.Member); parts != 2 || !bytes.Equal(member.Contests[0].Entries[0].Source, source) {
		t.Errorf("the source did not survive in %d parts", parts)
	}
}

func TestOnlyAServerThatRemovedTheBotIsDeleted(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	down, returned, whileAway := a.Discord.AddGuild("Outage"), a.Discord.AddGuild("Returned"), a.Discord.AddGuild("While away")
	for _, guild := range []*standin.Guild{a.Guild, down, returned, whileAway} {
		storetest.Write(t, a.store, func(tx *store.Tx) { tx.SaveSettings(guild.ID, store.Settings{TimeZone: "UTC"}) })
	}
	awaitRemoval := func(guild *standin.Guild) {
		a.Until("the removal is stored", func() bool { return !storetest.Read(t, a.store, (*store.Tx).RemovedServers)[guild.ID].IsZero() })
	}
	down.Outage()
	returned.RemoveBot()
	returned.AddBot()
	a.Guild.RemoveBot()
	awaitRemoval(a.Guild)
	a.Stop()
	whileAway.RemoveBot()
	a.Start()
	awaitRemoval(whileAway)

	a.pass(30 * 24 * time.Hour)
	a.Restart()
	a.Until("two servers are deleted", func() bool { return strings.Count(a.Log.String(), "deleted the data") >= 2 })
	if kept := storetest.Read(t, a.store, (*store.Tx).Servers); len(kept) != 2 || !slices.Contains(kept, down.ID) || !slices.Contains(kept, returned.ID) {
		t.Errorf("kept %v, want %s and %s", kept, down.ID, returned.ID)
	}
}

func TestMeExportHasAJurorsMarks(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	juror := a.seatJury()
	a.host("wundernut", "solitaire")
	a.solve(a.Member, 1, standin.Attach("source", "main.go", []byte("package main")))
	a.Wait(a.Moderator.Run("host end"))
	form := a.Wait(juror.Press(a.Wait(juror.Run("jury next")).Message, "Score")).Form
	a.Wait(juror.Submit(form, standin.Opt("elegance", "7"), standin.Opt("performance", "4")))

	marked := func(seat standin.Seat) bool {
		member, _ := meExported(a, seat)
		return slices.ContainsFunc(member.Contests[0].Acts, func(act store.ContestAct) bool {
			return act.Entry > 0 && act.Elegance == 7 && act.Performance == 4
		})
	}
	if !marked(juror) || marked(a.Member) {
		t.Error("want the mark in the juror's export alone")
	}
}

func TestEscapesDoNotSwellMeExport(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	a.post("has started")
	storetest.Answer(t, a.store, a.terms, a.Member.User.ID, strings.Repeat("<", 256<<10), 1)
	if size := len(a.file(a.Wait(a.Member.Run("me export")).Message, "gridbot-data.json")); size > 257<<10 {
		t.Errorf("256 KiB of < take %d bytes", size)
	}
}

func TestForgettingIsFinishedAfterARestart(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate")
	a.post("has started")
	a.Stop()
	c := storetest.Answer(t, a.store, a.terms, "7", strings.Repeat("x", 1<<20), 5)
	if finished, err := a.store.Forget(t.Context(), "7", time.Now()); finished || err != nil {
		t.Fatalf("finished at once: %v, %v", finished, err)
	}
	a.Start()
	a.Until("the last answer is deleted", func() bool {
		return storetest.Read(t, a.store, func(tx *store.Tx) history.Content { return tx.Content(c.Terms, c.Seq) }).Text == ""
	})
}

func TestMeForgetDropsWhatTheSolversKeepOfThatMemberAlone(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	other := a.Join("Member 2")
	file := func(text string) standin.Arg { return standin.Attach("file", "in.txt", []byte(text)) }
	solve := func(seat standin.Seat) map[string]standin.Message {
		squares := a.Wait(seat.Run("classify", standin.Opt("rows", "⬛⬜⬛⬛⬛"))).Message
		return map[string]standin.Message{
			"Full size":        a.Wait(seat.Run("classify", standin.Opt("rows", "#.###"))).Message,
			"Read ⬛ as filled": a.Wait(a.Moderator.Press(squares, "Read ⬜ as filled")).Message,
			"Polygons":         a.Wait(seat.Run("voronoi", file("2 5\n6 5\n"))).Message,
			"Play the turn":    a.Wait(seat.Run("rotate", file("1\n2 2\n..\nRR\n"))).Message,
			"Edit":             a.Wait(seat.Run("classify", standin.Opt("rows", "#x#"))).Message,
		}
	}
	gone, kept := solve(a.Member), solve(other)
	a.Wait(a.Member.Press(a.Wait(a.Member.Run("me forget")).Message, "Forget me"))
	for button := range gone {
		a.Refuses(a.Member.Press(gone[button], button), "expired")
		a.hides(a.Wait(other.Press(kept[button], button)), "expired")
	}
}
