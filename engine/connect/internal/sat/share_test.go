package sat

import "testing"

func TestLessonsShortenAnothersProof(t *testing.T) {
	const enough = 1 << 40
	teacher, pupil := pigeonholes(6), pigeonholes(6)
	teacher.Vary(1)
	teacher.Solve(t.Context(), enough)
	pupil.Learn(teacher.Teach())
	if got := pupil.Solve(t.Context(), enough); got != Unsatisfiable || pupil.pace.total > teacher.pace.total/2 {
		t.Errorf("got %v after %d conflicts; the teacher took %d", got, pupil.pace.total, teacher.pace.total)
	}
}
