/* Comes before every source: what Visual C++ gives a program without being asked. */
#pragma once

#define __cdecl
#define __stdcall
#define _stricmp strcasecmp
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define fscanf_s fscanf
#define printf_s printf
#define scanf_s scanf
#define sscanf_s sscanf

/* Its second argument may be the buffer's size, or the format. */
#ifdef __cplusplus
extern "C++" {
template <class... Values>
int sprintf_s(char* text, const char* format, Values... values) {
  return __builtin_sprintf(text, format, values...);
}
template <class... Values>
int sprintf_s(char* text, __SIZE_TYPE__ size, const char* format, Values... values) {
  return __builtin_snprintf(text, size, format, values...);
}
inline int strcpy_s(char* to, const char* from) { return !__builtin_strcpy(to, from); }
inline int strcpy_s(char* to, __SIZE_TYPE__, const char* from) { return strcpy_s(to, from); }
inline int strcat_s(char* to, const char* from) { return !__builtin_strcat(to, from); }
inline int strcat_s(char* to, __SIZE_TYPE__, const char* from) { return strcat_s(to, from); }
}
#else
#define sprintf_s snprintf
#endif
