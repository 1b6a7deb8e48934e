package docs_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// Each Go snippet of the manual is the body of a package's Example, or a whole test. So the names
// that the manual shows cannot change unnoticed, and what it says that they print is checked.
func TestEveryGoSnippetIsRun(t *testing.T) {
	root := os.DirFS("..")
	var tests strings.Builder
	pages := map[string]string{}
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		isPage := path == "README.md" || strings.HasPrefix(path, "docs/") && strings.HasSuffix(path, ".md")
		if err != nil || !isPage && !strings.HasSuffix(path, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(root, path)
		if isPage {
			pages[path] = string(content)
		} else {
			tests.Write(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}

	snippets, lineStart := regexp.MustCompile("(?s)```go\n(.*?)```"), regexp.MustCompile(`(?m)^(.)`)
	found := 0
	for path, page := range pages {
		for _, match := range snippets.FindAllStringSubmatch(page, -1) {
			found++
			want := match[1]
			if !strings.HasPrefix(want, "func Test") {
				want = "func Example() {\n" + lineStart.ReplaceAllString(want, "\t$1") + "}\n"
			}
			if !strings.Contains(tests.String(), want) {
				t.Errorf("%s has a snippet that no test file has:\n%s", path, want)
			}
		}
	}
	if found == 0 {
		t.Error("found no Go snippet in the manual")
	}
}
