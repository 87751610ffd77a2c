// The program to sign.
#include "board.h"

void reset(void) {
    finish("application: running\n", 0);
}
