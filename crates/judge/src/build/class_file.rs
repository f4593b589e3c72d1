//! Reads just enough of a Java class file to know whether a program can start in it.

const PUBLIC: u16 = 0x1;
const STATIC: u16 = 0x8;

pub(super) struct MainClass {
    pub(super) is_public: bool,
    /// Whether it has `static void main(String[])`. Only Java 25 and later start any other `main`.
    pub(super) is_classic: bool,
}

/// `None` if the class has no `main` method, or `bytes` are no class file.
pub(super) fn main_class(bytes: &[u8]) -> Option<MainClass> {
    let mut reader = Reader(bytes.strip_prefix(b"\xca\xfe\xba\xbe")?.get(4..)?);
    let texts = reader.constants()?;
    let is_public = reader.number()? & PUBLIC != 0;
    let _class_and_parent = reader.take(4)?;
    let interfaces = reader.number()?;
    reader.take(2 * usize::from(interfaces))?;
    let _fields = reader.members()?;

    let text = |index: u16| texts.get(usize::from(index)).copied().unwrap_or_default();
    let mains = reader.members()?.into_iter().filter(|&[_, name, _]| text(name) == b"main");
    let kinds = mains.filter_map(|[access, _, signature]| match text(signature) {
        b"([Ljava/lang/String;)V" => Some(access & STATIC != 0),
        b"()V" => Some(false),
        _ => None,
    });
    Some(MainClass { is_public, is_classic: kinds.max()? })
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn number(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    /// The bytes of each constant, by its index.
    fn constants(&mut self) -> Option<Vec<&'a [u8]>> {
        let count = usize::from(self.number()?);
        let mut constants = vec![&[][..]];
        while constants.len() < count {
            let length = match self.take(1)?[0] {
                1 => usize::from(self.number()?),
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                // A `long` or a `double` takes two indexes.
                5 | 6 => {
                    constants.push(&[]);
                    8
                }
                _ => 4,
            };
            constants.push(self.take(length)?);
        }
        Some(constants)
    }

    /// The access flags, name and signature of each field, or of each method.
    fn members(&mut self) -> Option<Vec<[u16; 3]>> {
        let members = (0..self.number()?).map(|_| {
            let member = [self.number()?, self.number()?, self.number()?];
            for _attribute in 0..self.number()? {
                let length = u32::from_be_bytes(self.take(6)?[2..].try_into().ok()?);
                self.take(length as usize)?;
            }
            Some(member)
        });
        members.collect()
    }
}
