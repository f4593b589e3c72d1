/* Mends two gaps of Wine 8 for the tests. It is built as bcryptprimitives.dll, which every Rust
 * program loads and this Wine lacks. Windows needs none of it. */
#include <windows.h>
#include <tlhelp32.h>

BOOLEAN NTAPI SystemFunction036(void *buffer, ULONG length);

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T length) {
    return SystemFunction036(buffer, length);
}

/* Asked for another process's times, Wine gives those of the caller. It does know a living thread's. */
static BOOL WINAPI times_of_threads(HANDLE process, FILETIME *start, FILETIME *end, FILETIME *kernel, FILETIME *user) {
    HANDLE threads = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {sizeof entry};
    DWORD id = GetProcessId(process);
    ULONGLONG total = 0, times[2];
    for (BOOL more = Thread32First(threads, &entry); more; more = Thread32Next(threads, &entry)) {
        if (entry.th32OwnerProcessID != id) continue;
        HANDLE thread = OpenThread(THREAD_QUERY_INFORMATION, FALSE, entry.th32ThreadID);
        if (GetThreadTimes(thread, start, end, (FILETIME *)times, (FILETIME *)(times + 1))) total += times[0] + times[1];
        CloseHandle(thread);
    }
    CloseHandle(threads);
    *kernel = (FILETIME){0, 0};
    *user = (FILETIME){(DWORD)total, total >> 32};
    return TRUE;
}

/* Puts that function in the place of GetProcessTimes among the program's imports. */
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *unused) {
    char *base = (char *)GetModuleHandleW(NULL);
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress, old;
    void *wanted = GetProcAddress(GetModuleHandleW(L"kernel32"), "GetProcessTimes");
    if (reason != DLL_PROCESS_ATTACH) return TRUE;
    for (IMAGE_IMPORT_DESCRIPTOR *library = (void *)(base + table); library->Name; library++)
        for (void **slot = (void **)(base + library->FirstThunk); *slot; slot++)
            if (*slot == wanted && VirtualProtect(slot, sizeof *slot, PAGE_READWRITE, &old)) *slot = times_of_threads;
    return TRUE;
}
