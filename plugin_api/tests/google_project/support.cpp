int answer = 42;

int read_answer() { return answer; }
