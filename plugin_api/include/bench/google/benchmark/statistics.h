// Each of Google Benchmark's smaller headers gives the whole interface here.
#pragma once

#include "benchmark.h"
