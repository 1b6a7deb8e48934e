package discord

import (
	"encoding/json"
	"slices"
	"testing"
	"time"
)

func TestAPostedMessageGivesItsEmbedsAndEveryFileThatFits(t *testing.T) {
	var in Interaction
	err := json.Unmarshal([]byte(`{"data": {"target_id": "1", "resolved": {"messages": {"1": {
		"content": "Look",
		"embeds": [
			{"type": "rich", "description": "##", "fields": [{"name": "Glider", "value": "#.###"}]},
			{"type": "article", "description": "A linked page"}],
		"attachments": [
			{"filename": "a.txt", "size": 6000000}, {"filename": "b.txt", "size": 6000000},
			{"filename": "c.png", "size": 1, "content_type": "image/png"}, {"filename": "d.txt", "size": 1}]}}}}}`), &in)
	if err != nil {
		t.Fatal(err)
	}
	target, files := in.Request(time.Now()).Target, in.Attachments()
	if target.Text != "Look\n##\nGlider\n#.###" || !slices.Equal(target.Unread, []string{"b.txt", "c.png"}) {
		t.Errorf("the message is %+v", target)
	}
	if len(files) != 2 || files[0].Filename != "a.txt" || files[1].Filename != "d.txt" {
		t.Errorf("the files are %+v", files)
	}
}
