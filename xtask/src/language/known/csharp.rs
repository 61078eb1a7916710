//! C#, on .NET or else on Mono.

use super::java::JAVA;
use crate::language::definition::*;

pub(super) const DOTNET: Language = Language {
    name: "C#",
    extensions: &["cs"],
    allowance: JAVA.allowance,
    tools: &["dotnet"],
    variable: "CSC",
    variables: Variables {
        not_inherited: "MONO_ENV_OPTIONS MONO_GC DOTNET_GC DOTNET_Tiered COMPlus_",
        read_by_tool: "DOTNET_ROOT MONO_PATH",
        set: &[
            // .NET would otherwise map a file that is larger than a solution may write.
            ("DOTNET_EnableWriteXorExecute", "0"),
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            // Judging uses no network.
            ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
            ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true"),
        ],
        ..PLAIN.variables
    },
    takes_cp949: true,
    copy_as: Some("Main.cs"),
    support: &[(
        "source/solution.csproj",
        include_str!("support/solution.csproj"),
    )],
    flags: Flags {
        always: "msbuild",
        marks: ["-p:Marks=ONLINE_JUDGE%3BBOJ", "-p:Marks=LOCAL"],
        ..PLAIN.flags
    },
    build: "{scratch}/source/solution.csproj -restore -nologo -noAutoResponse -nodeReuse:false \
            -verbosity:quiet -consoleLoggerParameters:ErrorsOnly;ShowProjectFile=false",
    version: "--list-sdks",
    empty_program: "class Program { static void Main() {} }",
    launch: |made| made.host("dotnet", "{out}/solution.dll").map(Launch::of),
    crashes: Crashes {
        last_words: &[
            LastWords(
                &[ABORT[0], 0xE043_4352_u32 as i32],
                concat!(
                    r"Unhandled exception\. ",
                    r"(?<cause>(?<refusal>System\.OutOfMemoryException:)?.*)\n(?:.*\n)*?(?: .*\n)+\z"
                ),
            ),
            LastWords(&ABORT, r"(?<cause>(?<refusal>Out of memory\.))\n\z"),
        ],
        frame: r"{source}:line (\d+)",
        ..PLAIN.crashes
    },
    flush: "Console.Out.Flush(), or Flush() on your writer",
    ..PLAIN
};

pub(super) const MONO: Language = Language {
    tools: &["mcs"],
    support: &[],
    flags: Flags {
        marks: ["-define:ONLINE_JUDGE;BOJ", "-define:LOCAL"],
        ..PLAIN.flags
    },
    build: "-optimize+ -debug -warn:0 -codepage:utf8 -r:System.Numerics -out:{out}/solution.exe {source}",
    version: "--version",
    shortcoming: Some((
        "error CS",
        "Mono lacks most of what came after C# 6, so this may be valid; the .NET SDK can tell",
    )),
    launch: |made| Ok(Launch::of(made.host("mono", "--debug {out}/solution.exe")?)),
    crashes: Crashes {
        last_words: &[LastWords(
            &[1, 255],
            r"^Unhandled Exception:\n(?<cause>(?<refusal>(?:System\.)?OutOfMemoryException)?.*)",
        )],
        ..PLAIN.crashes
    },
    ..DOTNET
};
