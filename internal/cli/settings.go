package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/joho/godotenv"

	"github.com/gridbot/gridbot/bot"
	"github.com/gridbot/gridbot/internal/text"
)

// settings holds the file .env. Only commands that need a setting read it.
type settings map[string]string

func loadSettings() (settings, error) {
	file, err := os.Open(".env")
	if errors.Is(err, fs.ErrNotExist) {
		return settings{}, nil
	} else if err != nil {
		return nil, fileError("read", ".env", err)
	}
	defer file.Close()
	content, err := text.ReadAll(file)
	if err != nil {
		return nil, fileError("read", ".env", err)
	}
	values, err := godotenv.Unmarshal(content)
	if err != nil {
		// The library's error would quote the file, token and all.
		return nil, errors.New("cannot read .env: each line must be NAME=value or a # comment, with any quotes closed")
	}
	return values, nil
}

// get prefers the environment to the file.
func (s settings) get(name string) string {
	return strings.TrimSpace(cmp.Or(unquote(os.Getenv(name)), s[name]))
}

// unquote drops the quotes that docker run --env-file leaves around a value.
func unquote(value string) string {
	value = strings.TrimSpace(value)
	last := len(value) - 1
	if last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		return value[1:last]
	}
	return value
}

func (s settings) databaseURL() string { return cmp.Or(s.get("DATABASE_URL"), bot.DefaultDatabase) }
