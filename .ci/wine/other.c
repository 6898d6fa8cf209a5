/* Another program on a Windows desktop.
 *
 *   other hold FILE   keeps FILE open for reading, as a backup would, until standard input ends
 *   other moving      succeeds if the game's window is being dragged
 *   other start LINE  runs a command with no terminal, as a double click would
 */
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int count, char **words)
{
    HWND game = FindWindowA("vga-modex", NULL);
    if (count == 3 && !strcmp(words[1], "hold")) {
        if (CreateFileA(words[2], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
            return 1;
        puts("held");
        fflush(stdout);
        while (getchar() != EOF) {}
        return 0;
    }
    if (count == 2 && !strcmp(words[1], "moving")) {
        GUITHREADINFO thread = {.cbSize = sizeof thread};
        return !game || !GetGUIThreadInfo(GetWindowThreadProcessId(game, NULL), &thread) || !(thread.flags & GUI_INMOVESIZE);
    }
    if (count == 3 && !strcmp(words[1], "start")) {
        STARTUPINFOA startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
        PROCESS_INFORMATION child;
        DWORD status;
        FreeConsole();
        if (!CreateProcessA(NULL, words[2], NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &child))
            return 99;
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        return (int)status;
    }
    return 99;
}
