package leaderboard_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/commands/internal/leaderboard"
	"github.com/gridbot/gridbot/internal/chat"
)

func source(of string, members int) leaderboard.Source {
	ranking := leaderboard.Ranking{Title: "@everyone's " + of, Detail: "Points so far", Headings: []string{"pts", "won"}}
	for i := range members {
		ranking.Rows = append(ranking.Rows, leaderboard.Row{
			Rank: i + 1, Member: strconv.Itoa(i + 1), Name: fmt.Sprintf("```%%s\n%d%s", i+1, strings.Repeat("W", 32)),
			Score: 20 * (members - i), Figures: []string{"0"},
		})
	}
	return leaderboard.Source{Of: of, Rank: func(context.Context, *chat.Request) (leaderboard.Ranking, error) {
		return ranking, nil
	}}
}

func TestPagesHoldTheAskersRowWithinTheLimits(t *testing.T) {
	command := leaderboard.Command(source("season", 0), source("daily", 500))
	asker := chat.User{ID: "250"}
	reply, err := command.Run(t.Context(), &chat.Request{User: asker})
	for _, step := range []struct {
		footer, first string
		press         int
	}{{"Page 1 of 34", "  1 10000   0  ", 2}, {"Page 17 of 34", "241 5200   0  ", 1}, {"Page 18 of 34", "250 5020   0 >", 0}} {
		if err != nil {
			t.Fatal(err)
		}
		text := reply.Card.Text
		if !strings.HasPrefix(reply.Card.Footer, step.footer) || !strings.HasPrefix(strings.Split(text, "\n")[4], step.first) ||
			strings.Count(text, "5020   0 >") != 1 || strings.Count(text, "```") != 2 ||
			strings.Contains(text, "@everyone") || len(text) > chat.MaxCardText || !strings.Contains(reply.Files[0].Alt, "5020") {
			t.Errorf("want %+v, got %s under\n%s", step, reply.Card.Footer, text)
		}
		reply, err = command.Actions[1].Run(t.Context(), &chat.Request{User: asker, Args: reply.Buttons[0][step.press].Call.Args})
	}
}

func TestARankingThatIsAskedForShowsEvenWhenEmpty(t *testing.T) {
	command := leaderboard.Command(source("season", 0), source("daily", 1))
	reply, err := command.Run(t.Context(), &chat.Request{Values: map[string]string{"of": "season"}})
	if err != nil || !strings.Contains(reply.Card.Text, "Nobody is ranked yet") || len(reply.Files) > 0 {
		t.Errorf("got %+v, %v", reply, err)
	}
}
