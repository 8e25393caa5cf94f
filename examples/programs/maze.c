/* Keep the left hand on the wall. It needs so little of the JSON that strstr will do.
 *   cc examples/programs/maze.c -o maze && gamehub solve maze/forest --solver cmd:./maze
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *clockwise = "URDL";
    int heading = 0;
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        char *legal = strstr(line, "\"legal_moves\"");
        if (!legal) continue; /* start or end */
        legal[strcspn(legal, "]")] = '\0';
        heading = (heading + 3) % 4;
        while (!strchr(legal, clockwise[heading])) heading = (heading + 1) % 4;
        printf("%c\n", clockwise[heading]);
        fflush(stdout);
    }
    return 0;
}
