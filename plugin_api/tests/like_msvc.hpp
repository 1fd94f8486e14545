// Forced into a file that Clang compiles in its MSVC mode. MinGW's standard library, which stands
// in for Microsoft's, must see GCC; our headers must then see nothing but MSVC.
#pragma once

#define __STRICT_ANSI__ 1
#include <_mingw.h>
#define __MINGW_IMPORT extern
#include <bits/stdc++.h>

#undef __GNUC__
#undef __clang__
