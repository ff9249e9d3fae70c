/* Stands in for the little of Windows that GLUT programs use: types, the clock and bitmap files. */
#pragma once

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef int BOOL;
typedef unsigned char BYTE;
typedef uint16_t WORD;
typedef uint32_t DWORD;
typedef int32_t LONG;
typedef unsigned UINT;

#define TRUE 1
#define FALSE 0
#define CALLBACK
#define WINAPI
#define MAX_PATH 260
#define MB_OK 0
#define MB_ICONERROR 0
#define MB_ICONEXCLAMATION 0
#define BI_RGB 0

#define GetTickCount() ((DWORD)(clock() / (CLOCKS_PER_SEC / 1000)))
#define timeGetTime GetTickCount
#define Sleep(milliseconds) ((void)(milliseconds))
#define ZeroMemory(start, size) memset(start, 0, size)
#define MessageBox(window, text, title, buttons) puts(text)
#define MessageBoxA MessageBox

#pragma pack(push, 2)
typedef struct {
  WORD bfType;
  DWORD bfSize;
  WORD bfReserved1;
  WORD bfReserved2;
  DWORD bfOffBits;
} BITMAPFILEHEADER;
#pragma pack(pop)

typedef struct {
  DWORD biSize;
  LONG biWidth;
  LONG biHeight;
  WORD biPlanes;
  WORD biBitCount;
  DWORD biCompression;
  DWORD biSizeImage;
  LONG biXPelsPerMeter;
  LONG biYPelsPerMeter;
  DWORD biClrUsed;
  DWORD biClrImportant;
} BITMAPINFOHEADER;
