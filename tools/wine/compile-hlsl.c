// Compiles shaders with one of Microsoft's compilers, by the calls and arguments that wgpu uses.
//
//     compile-hlsl COMPILER.dll SHADER...
//
// COMPILER is DXC or FXC. A shader's file is named PROFILE.ENTRY.ANYTHING.

#define COBJMACROS
#include <d3dcompiler.h>
#include <stdio.h>

// MinGW has no dxcapi.h, so DXC's methods are called by their places in its tables.
#define METHOD(object, place, type) ((type)(*(void ***)(object))[place])
static const GUID DXC_COMPILER = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID I_COMPILER_3 = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID I_RESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

typedef struct {
    const char *text;
    SIZE_T size;
    UINT encoding;
} Source;
typedef HRESULT (*Create)(const GUID *, const GUID *, void **);
typedef HRESULT (*Compile)(void *, const Source *, const wchar_t **, UINT32, void *, const GUID *, void **);
typedef HRESULT (*Get)(void *, void *);

static HRESULT by_dxc(Create create, const Source *source, const char *profile, const char *entry,
                      ID3DBlob **errors) {
    wchar_t wide_profile[16], wide_entry[64];
    mbstowcs(wide_profile, profile, ARRAYSIZE(wide_profile));
    mbstowcs(wide_entry, entry, ARRAYSIZE(wide_entry));
    const wchar_t *arguments[] = {L"-E", wide_entry, L"-T", wide_profile, L"-HV", L"2018", L"-no-warnings", L"-Ges"};
    void *compiler, *result;
    HRESULT status = create(&DXC_COMPILER, &I_COMPILER_3, &compiler);
    if (FAILED(status)) return status;
    status = METHOD(compiler, 3, Compile)(compiler, source, arguments, ARRAYSIZE(arguments), NULL, &I_RESULT, &result);
    if (FAILED(status)) return status;
    METHOD(result, 3, Get)(result, &status);
    METHOD(result, 5, Get)(result, errors);
    return status;
}

int main(int count, char **arguments) {
    HMODULE library = count > 2 ? LoadLibraryExA(arguments[1], NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
    void *dxc = GetProcAddress(library, "DxcCreateInstance"), *fxc = GetProcAddress(library, "D3DCompile");
    if (!dxc && !fxc) {
        puts("The compiler cannot be loaded, or no shader was given.");
        return 2;
    }
    int refused = 0;
    for (int nth = 2; nth < count; nth++) {
        static char text[1 << 20];
        char profile[16], entry[64];
        FILE *file = fopen(arguments[nth], "rb");
        if (!file || sscanf(arguments[nth], "%15[^.].%63[^.]", profile, entry) != 2) {
            printf("%s is missing, or wrongly named.\n", arguments[nth]);
            return 2;
        }
        Source source = {text, fread(text, 1, sizeof text, file), CP_UTF8};
        fclose(file);
        ID3DBlob *code = NULL, *errors = NULL;
        HRESULT status = dxc ? by_dxc(dxc, &source, profile, entry, &errors)
                             : ((pD3DCompile)fxc)(text, source.size, arguments[nth], NULL, NULL, entry, profile,
                                                  D3DCOMPILE_ENABLE_STRICTNESS, 0, &code, &errors);
        if (FAILED(status)) {
            refused++;
            printf("%s is refused (%lx):\n", arguments[nth], status);
            if (errors) puts(ID3D10Blob_GetBufferPointer(errors));
        }
    }
    printf("%d shaders compiled, %d refused\n", count - 2 - refused, refused);
    return refused > 0;
}
