package bot_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/testenv"
)

func TestMain(m *testing.M) { testenv.RunMany(m) }
