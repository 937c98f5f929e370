// A stand-in for an Arduino. The wire is standard input, and after each line the lit pins are printed.
#include <cstdio>
#include <cstring>

enum { LOW, HIGH, OUTPUT, LED_BUILTIN = 13 };
bool isOutput[14], isLit[14];
void pinMode(int pin, int mode) { isOutput[pin] = mode == OUTPUT; }
void digitalWrite(int pin, int level) { isLit[pin] = isOutput[pin] && level == HIGH; }

struct {
  int waiting = -1;
  void begin(long baudRate) { printf("%ld\n", baudRate); }
  void println(const char *text) { puts(text); }
  int available() { return waiting >= 0; }
  int read() {
    int byte = waiting;
    waiting = -1;
    return byte;
  }
} Serial;

#include "sketch.ino"

int main() {
  setup();
  for (int byte; (byte = getchar()) != EOF;) {
    Serial.waiting = byte;
    loop();
    if (byte != '\n') continue;
    printf("lit");
    for (int pin = 0; pin < 14; pin++)
      if (isLit[pin]) printf(" %d", pin);
    puts("");
  }
}
