package store_test

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func checkSame(t *testing.T, got, want map[string][]string) {
	t.Helper()
	for table, rows := range want {
		if !reflect.DeepEqual(got[table], rows) {
			t.Errorf("table %s differs, with %d rows for %d", table, len(got[table]), len(rows))
		}
	}
}

func TestCopyKeepsManyRowsAndOddValues(t *testing.T) {
	from := storetest.SQLite(t)
	source := storetest.Open(t, from)
	storetest.Write(t, source, func(tx *store.Tx) {
		for i, body := range [][]byte{{}, {0, 0xff}, []byte("123"), make([]byte, 2<<20)} {
			tx.AddDelivery(store.Delivery{Server: "007", Queue: store.Queue{Target: strconv.Itoa(i)}, Body: body, Due: noon, Expires: noon})
		}
		for user := range 1001 {
			tx.SaveDailyPlay(strconv.Itoa(user), store.DailyPlay{Solved: user%2 == 0})
		}
		cup := store.Cup{Start: noon, Players: []history.Duellist{{ID: 1}}, Acts: []store.CupAct{{At: noon, Reason: "007"}}}
		cup.ID = tx.AddCupDraft(cup)
		tx.SaveCup(store.Cup{}, cup)
		problem := store.DailyProblem{File: history.File{Name: "odd.bin", Data: []byte{0, 0xff}}}
		tx.SaveDailyProblem(&problem)
		tx.AddSetter(problem.ID, "10")
		tx.SaveDailyCorrection(store.DailyCorrection{Problem: problem.ID, Reworded: true}, noon)
		tx.AddDailyTry(store.DailyTry{Problem: problem.ID, User: "11", Sent: noon, Ranked: true, Answer: "007"})
	})
	storetest.EachURL(t, func(t *testing.T, to string) {
		back := storetest.SQLite(t)
		for _, hop := range [][2]string{{from, to}, {to, back}} {
			if _, err := store.Copy(t.Context(), hop[0], hop[1]); err != nil {
				t.Fatal(err)
			}
			checkSame(t, dump(t, storetest.Open(t, hop[1])), dump(t, source))
		}
	})
}

func TestCopyLeavesAUsedDestinationAlone(t *testing.T) {
	from := storetest.SQLite(t)
	storetest.Update(t, storetest.Open(t, from), saveRole("7"))
	storetest.EachURL(t, func(t *testing.T, to string) {
		destination := storetest.Open(t, to)
		storetest.Write(t, destination, func(tx *store.Tx) { tx.SaveDailyPlay("10", store.DailyPlay{}) })
		before := dump(t, destination)
		if _, err := store.Copy(t.Context(), from, to); err == nil || !strings.Contains(err.Error(), "holds data already") {
			t.Errorf("got %v", err)
		}
		checkSame(t, dump(t, destination), before)
	})
}

func TestACopyThatFailsHalfWayLeavesNothing(t *testing.T) {
	from, to := storetest.SQLite(t), storetest.Postgres(t)
	source, destination := storetest.Open(t, from), storetest.Open(t, to)
	storetest.Update(t, source, saveRole("7"))
	execute(t, source, `INSERT INTO dailies (user_id, day, puzzle_id, tries, solved, picture, wrong_answers, shared_by)
		VALUES ('10', '2026-01-01', 0, 'no number', TRUE, '', '', '')`)
	before := dump(t, destination)
	if _, err := store.Copy(t.Context(), from, to); err == nil || !strings.Contains(err.Error(), "table dailies") {
		t.Errorf("got %v", err)
	}
	checkSame(t, dump(t, destination), before)
}
