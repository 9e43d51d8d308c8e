package dev.wavesmith.codegen.pass;

/**
 * One transformation of machine code, which a {@link PassInfo} describes. The driver makes a new
 * instance for each run, so a pass may keep state. It refuses its input by throwing an {@link
 * dev.wavesmith.source.InputError}.
 */
public sealed interface Pass permits FunctionPass, ModulePass {}
