"""Who plays each nation after the start: vacancies, latecomers, days away and guests."""
