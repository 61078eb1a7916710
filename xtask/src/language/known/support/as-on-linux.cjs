// Solutions read /dev/stdin, often only if the platform is Linux, as Baekjoon's is.
// Its programs start at the root, so `./dev/stdin` is the same file there.
const fs = require("fs");

for (const name of ["readFileSync", "readFile", "createReadStream"]) {
  const read = fs[name];
  /** @type {(path: unknown, ...rest: unknown[]) => unknown} */
  fs[name] = (path, ...rest) => {
    if (!/(^|[\\/])dev[\\/]stdin$/.test(String(path))) return read(path, ...rest);
    if (name !== "createReadStream") return read(0, ...rest);
    const options = typeof rest[0] === "string" ? { encoding: rest[0] } : rest[0];
    return read("", Object.assign({ fd: 0 }, options));
  };
}
Object.defineProperty(process, "platform", { value: "linux" });
