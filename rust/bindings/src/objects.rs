//! Makes the many small objects of a result without running their classes' Python code.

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

/// One of a class's `__slots__`, which is set with no look-up of its name.
pub struct Slot<'py> {
    descriptor: Bound<'py, PyAny>,
    set: ffi::descrsetfunc,
}

impl<'py> Slot<'py> {
    pub fn new(class: &Bound<'py, PyType>, name: &Bound<'py, PyString>) -> PyResult<Self> {
        let descriptor = class.getattr(name)?;
        // SAFETY: a live object's type is a live type.
        let set = unsafe { (*ffi::Py_TYPE(descriptor.as_ptr())).tp_descr_set };
        let set = set.ok_or_else(|| PyTypeError::new_err(format!("{name} must be a slot")))?;
        Ok(Self { descriptor, set })
    }

    #[inline]
    pub fn set(&self, object: &Bound<'py, PyAny>, value: &Bound<'py, PyAny>) -> PyResult<()> {
        // SAFETY: the function is that of the descriptor's type, and all three objects are alive.
        // It checks the object's class itself.
        match unsafe { (self.set)(self.descriptor.as_ptr(), object.as_ptr(), value.as_ptr()) } {
            0 => Ok(()),
            _ => Err(PyErr::fetch(object.py())),
        }
    }
}

/// Returns an instance of a subclass of `tuple`. The subclass's own `__new__` does not run.
pub fn tuple_of_class<'py>(
    class: &Bound<'py, PyType>,
    items: Vec<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let py = class.py();
    if !class.is_subclass_of::<PyTuple>()? {
        return Err(PyTypeError::new_err("the class must be a subclass of tuple"));
    }
    let arguments = PyTuple::new(py, [PyTuple::new(py, items)?])?;
    // SAFETY: this is what `tuple.__new__` calls once it has checked the class, as was just done.
    // It returns a new reference to a tuple, or null with an exception set.
    unsafe {
        let new =
            ffi::PyTuple_Type.tp_new.ok_or_else(|| PyTypeError::new_err("no tuple.__new__"))?;
        let tuple = new(class.as_type_ptr(), arguments.as_ptr(), std::ptr::null_mut());
        Ok(Bound::from_owned_ptr_or_err(py, tuple)?.cast_into_unchecked())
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
