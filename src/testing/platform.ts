/** Whether tests can use a POSIX shell, signals, file modes, symbolic links, named pipes and `/dev`. */
export const onPosix: boolean = process.platform !== "win32";
