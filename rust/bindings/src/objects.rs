//! Makes the many small objects of a result without running their classes' Python code.

use std::ffi::CStr;

use pyo3::exceptions::PyTypeError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

/// A Python class whose instances are whole once their attributes are set.
pub struct PlainClass<'a, 'py>(&'a Bound<'py, PyType>);

impl<'a, 'py> PlainClass<'a, 'py> {
    pub fn new(class: &'a Bound<'py, PyType>) -> PyResult<Self> {
        // SAFETY: both pointers are to live types.
        let [own, of_object] = [class.as_type_ptr(), &raw mut ffi::PyBaseObject_Type]
            .map(|class| unsafe { ffi::PyType_GetSlot(class, ffi::Py_tp_new) });
        if own != of_object {
            return Err(PyTypeError::new_err("the class must not have its own __new__"));
        }
        Ok(Self(class))
    }

    /// Returns a new instance with these attributes. Neither `__init__` nor `__setattr__` runs.
    #[inline]
    pub fn instance<const N: usize>(
        &self,
        attributes: [(&Bound<'py, PyString>, &Bound<'py, PyAny>); N],
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = self.0.py();
        // SAFETY: `new` saw that the class uses `object.__new__`, which only allocates. The call
        // returns a new reference, or null with an exception set.
        let instance = unsafe {
            Bound::from_owned_ptr_or_err(py, ffi::PyType_GenericAlloc(self.0.as_type_ptr(), 0))?
        };
        for (name, value) in attributes {
            set_attribute(&instance, name, value)?;
        }
        Ok(instance)
    }
}

/// One of a class's own `__slots__`, as its place in an instance.
pub struct Slot(isize);

impl Slot {
    /// Finds the slots of these names.
    pub fn all<const N: usize>(
        class: &Bound<'_, PyType>,
        names: [&CStr; N],
    ) -> PyResult<[Self; N]> {
        let mut offsets = [0; N];
        // SAFETY: a live type's members are null, or an array that ends in a member with no name.
        unsafe {
            let mut next = ffi::PyType_GetSlot(class.as_type_ptr(), ffi::Py_tp_members)
                .cast::<ffi::PyMemberDef>();
            while let Some(member) = next.as_ref().filter(|member| !member.name.is_null()) {
                let own = CStr::from_ptr(member.name);
                let place = names.iter().position(|&name| name == own);
                if let Some(place) = place.filter(|_| member.type_code == ffi::Py_T_OBJECT_EX) {
                    offsets[place] = member.offset;
                }
                next = next.add(1);
            }
        }
        if offsets.contains(&0) {
            return Err(PyTypeError::new_err(format!("the class must have the slots {names:?}")));
        }
        Ok(offsets.map(Self))
    }

    /// Gives an instance its value for this slot.
    ///
    /// # Safety
    ///
    /// The instance is of the slot's class, is new to all Python code, and has no value here yet.
    #[inline]
    pub unsafe fn fill(&self, instance: &Bound<'_, PyAny>, value: Bound<'_, PyAny>) {
        // SAFETY: such an instance has an unshared null pointer here, which owns what it is given.
        unsafe {
            instance
                .as_ptr()
                .byte_offset(self.0)
                .cast::<*mut ffi::PyObject>()
                .write(value.into_ptr());
        }
    }
}

/// Returns an instance of a subclass of `tuple`. The subclass's own `__new__` does not run.
pub fn tuple_of_class<'py>(
    class: &Bound<'py, PyType>,
    items: Vec<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let py = class.py();
    // SAFETY: the type is alive.
    if unsafe { ffi::PyType_FastSubclass(class.as_type_ptr(), ffi::Py_TPFLAGS_TUPLE_SUBCLASS) } == 0
    {
        return Err(PyTypeError::new_err("the class must be a subclass of tuple"));
    }
    // SAFETY: this is how `tuple.__new__` makes an instance of a subclass, which this class is. The
    // call returns a new reference with room for the items, or null with an exception set. No
    // Python code runs before they are all in place.
    unsafe {
        let tuple = ffi::PyType_GenericAlloc(class.as_type_ptr(), items.len() as isize);
        let tuple = Bound::from_owned_ptr_or_err(py, tuple)?;
        // A tuple keeps its hash, and has none yet.
        #[cfg(Py_3_14)]
        ((*tuple.as_ptr().cast::<ffi::PyTupleObject>()).ob_hash = -1);
        for (at, item) in (0..).zip(items) {
            ffi::PyTuple_SET_ITEM(tuple.as_ptr(), at, item.into_ptr());
        }
        Ok(tuple.cast_into_unchecked())
    }
}

/// Does what `object.__setattr__` does.
#[inline]
pub fn set_attribute(
    object: &Bound<'_, PyAny>,
    name: &Bound<'_, PyString>,
    value: &Bound<'_, PyAny>,
) -> PyResult<()> {
    // SAFETY: all three objects are alive, and the name is a string.
    match unsafe { ffi::PyObject_GenericSetAttr(object.as_ptr(), name.as_ptr(), value.as_ptr()) } {
        0 => Ok(()),
        _ => Err(PyErr::fetch(object.py())),
    }
}
