/* Starts Wine's desktop, and keeps it until standard input closes.
 *
 * Otherwise the first program that needs the desktop starts it, and it inherits that program's pipes. A test that
 * reads one of those to its end then waits for the desktop, which stays for as long as the test does. */

#include <stdio.h>
#include <windows.h>

int main(void) {
    GetDesktopWindow();
    puts("ready");
    fflush(stdout);
    while (getchar() != EOF) {
    }
    return 0;
}
