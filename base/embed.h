/* Puts a file into the program as a string. The Makefile names the file as a dependency of the object. */
#ifndef BASE_EMBED_H
#define BASE_EMBED_H

#define EMBED(name, path)                                                                                    \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name ":\n.incbin \"" path         \
            "\"\n.byte 0\n.popsection");                                                                     \
    extern __attribute__((visibility("hidden"))) const char(name)[]

#endif
