/* Stands in for Visual C++'s header, with narrow characters. */
#pragma once

#define _tmain main
#define _T(text) text
typedef char _TCHAR;
typedef char TCHAR;
