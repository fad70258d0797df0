#include "app/commands/program.h"

int main(int argc, char** argv) { return spate::run_program(argc, argv); }
