package commands_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func (a *arena) seatJury() standin.Seat {
	role, juror := a.Guild.AddRole("Jury"), a.Join("Member 9")
	a.Guild.SetMember(juror.User, standin.Member{Roles: []*standin.Role{role}})
	a.Wait(a.Moderator.Run("host setup", standin.Opt("jury", role.ID)))
	return juror
}

func TestJuryMarksBlind(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.Says(a.Wait(a.Moderator.Run("host create", standin.Opt("preset", "wundernut"), standin.Opt("puzzles", "rotate"))), "no jury yet")
	juror, shy := a.seatJury(), a.Join("Member 2")
	a.host("wundernut", "rotate")
	source := func(code string) standin.Arg { return standin.Attach("source", "by-member.PY", []byte(code)) }

	a.Refuses(submitFile(a.Member, 1, a.right(a.Member, 1)), "needs its source")
	a.hides(a.Wait(submitFile(a.Member, 1, a.right(a.Member, 1), source(strings.Repeat("x", contest.MaxSourceBytes+1)))), "Accepted")
	a.begins(submitFile(a.Member, 1, a.wrong(a.Member, 1), source("wrong")), "Rejected")
	a.solve(a.Member, 1, source("draft"))
	entered := a.solve(a.Member, 1, source("neat"))
	a.Says(a.Wait(a.Member.Press(entered.Message, entered.Buttons()[0])), "Thank you")
	a.solve(shy, 1, source("messy"))
	a.Says(a.solve(juror, 1, source("own")), "unranked")

	a.Refuses(a.Member.Run("jury next"), "for jurors")
	a.Refuses(juror.Run("jury finalize"), "only after the end")
	a.Wait(a.Moderator.Run("host end"))
	a.Says(a.post("the jury has the entries"), a.terms.Secret)
	a.Refuses(juror.Run("jury finalize"), "2 of 2 have none")
	board := a.Wait(juror.Run("contest board"))
	a.Says(board, "Entries so far: 2")
	a.hides(board, "Member")
	if recordParts(t, a.exports().Message) != nil {
		t.Error("the record, which names the authors, came before the marks")
	}

	for range 2 {
		entry := a.Wait(juror.Run("jury next"))
		a.hides(entry, "Member")
		file := entry.Attachments[0]
		var number int
		if _, err := fmt.Sscanf(file.Filename, "entry-%d.py", &number); err != nil || !entry.Private() {
			t.Fatalf("the source is called %s, or is public", file.Filename)
		}
		if string(file.Data) == "neat" {
			a.Says(a.Wait(juror.Run("jury score", standin.Opt("entry", number), standin.Opt("elegance", 9), standin.Opt("performance", 8))), "You gave")
			continue
		}
		fill := func(elegance string) *standin.Interaction {
			return juror.Submit(a.Wait(juror.Press(entry.Message, "Score")).Form, standin.Opt("elegance", elegance), standin.Opt("performance", "4"))
		}
		a.Refuses(fill("7.5"), "whole number")
		a.Says(a.Wait(fill(" 3")), "You gave")
	}
	a.Says(a.Wait(juror.Run("jury next")), "Nothing is left")
	a.Says(a.Wait(juror.Run("jury finalize")), "final")
	a.posted("has started", "ended early", "the jury has the entries", "**Member 1** wins")
	if winner := a.file(a.post("wins"), "task-1-winner.py"); string(winner) != "neat" {
		t.Errorf("the winning source is %q", winner)
	}

	export := a.exports("1,Member 1,1,17.00", "2,Member 2,1,7.00", ",Member 9,1,")
	a.verified(a.post("wins"), export.Message)
	var shown []byte
	for e := range recordParts(t, export.Message)[0].Events() {
		shown = append(shown, e.Content.Source...)
	}
	if !bytes.Equal(shown, []byte("neat")) {
		t.Errorf("the record shows the sources %q, want only the one with consent", shown)
	}
}

func TestHostExportSplitsALargeRecord(t *testing.T) {
	t.Parallel()
	const limit = 32 << 10
	a := newArena(t, bottest.Options{UploadLimit: limit})
	juror := a.seatJury()
	a.host("wundernut", "rotate")
	noise := rand.NewChaCha8([32]byte{})
	for range 22 {
		source := make([]byte, limit/2)
		_, _ = noise.Read(source)
		a.solve(juror, 1, standin.Attach("source", "a.zip", source), standin.Opt("consent", true))
	}
	a.Wait(a.Moderator.Run("host end"))
	a.Wait(juror.Run("jury finalize"))

	export := a.WaitFor(a.Moderator.Run("host export"), func(answer standin.Answer) bool { return len(answer.Messages) == 2 })
	rest := a.Wait(a.Moderator.Press(export.Messages[0], "More parts"))
	if report := a.verified(a.post("no winner"), append(export.Messages, rest.Message)...); report.Verdicts != 22 {
		t.Errorf("%d verdicts were recomputed", report.Verdicts)
	}

	a.Wait(juror.Press(a.Wait(juror.Run("me forget")).Message, "Forget me"))
	a.Refuses(a.Moderator.Press(export.Messages[0], "More parts"), "record has changed")
}

func TestJuryPassesOverACancelledContest(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	for _, ruling := range []string{"host end", "host cancel"} {
		a.host("wundernut", "rotate")
		a.pass(time.Minute)
		a.begins(a.Moderator.Run(ruling), "Recorded")
	}
	a.Refuses(a.Member.Run("jury next"), "for jurors") // of contest 1, since contest 2 would say that it was cancelled
}

func TestWhoeverHoldsTheJurysRoleIsUnranked(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	early := a.Join("Member 2")
	a.host("wundernut", "rotate")
	a.post("has started")
	a.solve(a.Member, 1, standin.Attach("source", "a.py", []byte("plain")))
	a.solve(early, 1, standin.Attach("source", "a.py", []byte("clever")))
	role := a.Guild.AddRole("Jury")
	a.Guild.SetMember(early.User, standin.Member{Roles: []*standin.Role{role}})
	a.Guild.SetMember(a.Moderator.User, standin.Member{Roles: []*standin.Role{role}, Permissions: standin.ManageServer})
	a.Wait(a.Moderator.Run("host setup", standin.Opt("jury", role.ID)))
	a.pass(2 * time.Hour)
	for range 2 {
		var entry int
		if _, err := fmt.Sscanf(a.Wait(a.Moderator.Run("jury next")).Text(), "**Entry %d", &entry); err != nil {
			t.Fatal(err)
		}
		mark := map[int]int{2: 3, 3: 10}[entry]
		marks := []standin.Arg{
			standin.Opt("entry", entry), standin.Opt("elegance", mark), standin.Opt("performance", mark)}
		a.Says(a.Wait(a.Moderator.Run("jury score", marks...)), "You gave")
	}
	a.Says(a.Wait(a.Moderator.Run("jury finalize")), "are final")
	export := a.exports("1,Member 1,1,6.00", ",Member 2,1,")
	a.verified(a.post("no winner"), export.Message)
}

func TestAPlayerWhoLeftDoesNotHoldUpTheResults(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	juror := a.seatJury()
	a.host("wundernut", "rotate")
	a.begins(submitFile(a.Member, 1, a.wrong(a.Member, 1), standin.Attach("source", "a.py", []byte("x"))), "Rejected")
	a.pass(2 * time.Hour)
	a.Discord.Fail(standin.GetMember, 1, standin.Fault{Status: 404})
	a.Says(a.Wait(juror.Run("jury finalize")), "are final")
}

func TestWhatAJurorWasShownIsExportedAndForgotten(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		a := newArena(t, bottest.Options{DatabaseURL: url})
		juror := a.seatJury()
		a.host("wundernut", "rotate")
		a.solve(a.Member, 1, standin.Attach("source", "a.py", []byte("print()")))
		a.Wait(juror.Run("jury next"))
		entry := a.Wait(juror.Run("jury next"))
		if member, _ := meExported(a, juror); len(member.Contests[0].Shown) != 1 {
			t.Errorf("the export has the shown entries %v, want one", member.Contests[0].Shown)
		}
		form := a.Wait(juror.Press(entry.Message, "Score")).Form
		a.forget(juror)
		a.Refuses(juror.Submit(form, standin.Opt("elegance", "7"), standin.Opt("performance", "4")), "not been shown")
	})
}
